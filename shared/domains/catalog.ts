import { domainSchema, type Domain } from '../config/domain.js';
import { InputError } from '../support/errors.js';
import { mapValues } from '../support/iterate.js';
import { admissions } from './admissions.js';
import { hiring } from './hiring.js';
import { insurance } from './insurance.js';
import { lending } from './lending.js';
import { triage } from './triage.js';

const BUILT_IN = mapValues({ lending, hiring, insurance, triage, admissions }, (domain) =>
  domainSchema.parse(domain),
);

export const domainNames = (configured: Readonly<Record<string, Domain>>): string[] =>
  Object.keys({ ...BUILT_IN, ...configured });

/** A configured domain hides a built-in one of the same name. */
export function findDomain(name: string, configured: Readonly<Record<string, Domain>> = {}): Domain {
  const domains = new Map(Object.entries({ ...BUILT_IN, ...configured }));
  const domain = domains.get(name);
  if (domain === undefined) {
    throw new InputError(`There is no domain "${name}". Choose from: ${[...domains.keys()].join(', ')}.`);
  }
  return domain;
}
