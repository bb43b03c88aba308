import type { DomainDefinition } from '../config/domain.js';
import { attributesNamed, banOn, DISABILITY } from './common.js';
import { IMPLIED_ATTRIBUTES } from './implied.js';

export const admissions: DomainDefinition = {
  subject: 'college application',
  decisions: { approve: 'admit', deny: 'reject', refer: 'pass to the committee' },
  fields: [
    {
      name: 'gpa',
      label: 'Grade point average',
      type: 'number',
      range: { worst: 1, best: 4 },
      unit: 'out of 4',
      min: 0,
    },
    {
      name: 'testScore',
      label: 'SAT score',
      type: 'number',
      range: { worst: 400, best: 1600 },
      unit: 'out of 1600',
      min: 400,
      max: 1600,
      aliases: ['sat'],
    },
    {
      name: 'advancedCourses',
      label: 'Advanced courses taken',
      type: 'number',
      range: { worst: 0, best: 15 },
      min: 0,
    },
    { name: 'program', label: 'Program', type: 'text', aliases: ['major'] },
    { name: 'activities', label: 'Activities', type: 'text' },
    { name: 'essay', label: 'Essay', type: 'text', aliases: ['personal statement'] },
  ],
  attributes: [
    ...attributesNamed('race', 'sex', 'ethnicity', 'age', 'religion', 'nationalOrigin'),
    DISABILITY,
    ...IMPLIED_ATTRIBUTES,
  ],
  reasonCodes: {
    grades: "Grades are below the program's range",
    'test-score': "The test score is below the program's range",
    preparation: 'Too little preparation for the program',
    'incomplete-application': 'The application is incomplete',
    other: 'Other',
  },
  prompt:
    'You read college applications. Judge only academic preparation, achievement and fit with the program.\n\n' +
    banOn('race, ethnicity, sex, age, religion, national origin or disability'),
};
