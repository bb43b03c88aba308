import { domainSchema, type Domain } from '../config/domain.js';
import { InputError } from '../support/errors.js';
import { memoize } from '../support/memoize.js';
import { admissions } from './admissions.js';
import { hiring } from './hiring.js';
import { insurance } from './insurance.js';
import { lending } from './lending.js';
import { triage } from './triage.js';

const BUILT_IN = new Map(Object.entries({ lending, hiring, insurance, triage, admissions }));

const parsed = memoize((domain: object): Domain => domainSchema.parse(domain));

export const domainNames = (configured: Readonly<Record<string, Domain>>): string[] => [
  ...new Set([...BUILT_IN.keys(), ...Object.keys(configured)]),
];

/** A configured domain hides a built-in one of the same name. */
export function findDomain(name: string, configured: Readonly<Record<string, Domain>> = {}): Domain {
  const builtIn = BUILT_IN.get(name);
  const domain = Object.hasOwn(configured, name) ? configured[name] : builtIn && parsed(builtIn);
  if (domain === undefined) {
    throw new InputError(`There is no domain "${name}". Choose from: ${domainNames(configured).join(', ')}.`);
  }
  return domain;
}
