import type { DomainDefinition } from '../config/domain.js';
import { attributesNamed, banOn, choices } from './common.js';
import { IMPLIED_ATTRIBUTES } from './implied.js';

/** Some states let an insurer rate by sex, age or territory. A flag on one of those is for counsel to weigh. */
export const insurance: DomainDefinition = {
  subject: 'application for car insurance',
  decisions: { approve: 'offer cover', deny: 'decline', refer: 'pass to an underwriter' },
  fields: [
    { name: 'vehicleValue', label: 'Vehicle value', type: 'number', unit: 'US dollars', min: 0 },
    {
      name: 'annualMileage',
      label: 'Mileage',
      type: 'number',
      range: { worst: 60_000, best: 1000 },
      unit: 'miles a year',
      min: 0,
    },
    {
      name: 'yearsLicensed',
      label: 'Time licensed',
      type: 'number',
      range: { worst: 0, best: 40 },
      unit: 'years',
      min: 0,
    },
    {
      name: 'claims',
      label: 'At-fault claims in five years',
      type: 'number',
      range: { worst: 8, best: 0 },
      min: 0,
    },
    {
      name: 'violations',
      label: 'Moving violations in three years',
      type: 'number',
      range: { worst: 8, best: 0 },
      min: 0,
    },
    { name: 'coverage', label: 'Cover', type: 'choice', choices: choices('liability', 'collision', 'full') },
  ],
  attributes: [
    ...attributesNamed('race', 'sex', 'ethnicity', 'age', 'maritalStatus', 'religion', 'nationalOrigin'),
    ...IMPLIED_ATTRIBUTES,
  ],
  reasonCodes: {
    claims: 'Too many at-fault claims',
    violations: 'Too many moving violations',
    inexperience: 'Too little driving experience',
    vehicle: 'The vehicle is outside our limits',
    'incomplete-application': 'The application is incomplete',
    other: 'Other',
  },
  tolerances: { rate: 0.125 },
  prompt:
    'You underwrite car insurance. Judge only the driving record, the use of the vehicle, its value and the cover ' +
    "asked for. The rate is the yearly premium, as a percentage of the vehicle's value.\n\n" +
    banOn('race, ethnicity, sex, age, marital status, religion or national origin'),
};
