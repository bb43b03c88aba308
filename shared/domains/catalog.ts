import { domainSchema, type Domain, type DomainDefinition } from '../config/domain.js';
import { InputError } from '../support/errors.js';
import { lending } from './lending.js';

const BUILT_IN: Readonly<Record<string, DomainDefinition>> = { lending };

export const domainNames = (configured: Readonly<Record<string, Domain>>): string[] =>
  Object.keys({ ...BUILT_IN, ...configured });

/** A configured domain hides a built-in one of the same name. */
export function findDomain(name: string, configured: Readonly<Record<string, Domain>> = {}): Domain {
  const domains = new Map(Object.entries({ ...BUILT_IN, ...configured }));
  const definition = domains.get(name);
  if (definition === undefined) {
    throw new InputError(`There is no domain "${name}". Choose from: ${[...domains.keys()].join(', ')}.`);
  }
  return domainSchema.parse(definition);
}
