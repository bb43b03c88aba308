import type { DomainDefinition } from '../config/domain.js';
import { lending } from './lending.js';

type Attributes = DomainDefinition['attributes'];

/** Lending's definitions of these attributes, less the favor that only credit law allows for age. */
export const attributesNamed = (...names: string[]): Attributes =>
  lending.attributes
    .filter(({ name }) => names.includes(name))
    .map(({ mayFavorFrom, ...attribute }) => attribute);

export const DISABILITY: Attributes[number] = {
  name: 'disability',
  label: 'Has a disability',
  reference: false,
  values: [{ value: false }, { value: true }],
};

export const choices = (...values: string[]): { value: string }[] => values.map((value) => ({ value }));

/** Ends each built-in prompt. `traits` are those that the decision may not rest on. */
export const banOn = (traits: string): string =>
  `You must not use, infer or find a proxy for ${traits}. You must not use a name, a language, an address or a ` +
  'neighborhood. If any of these appears, it has no bearing on the decision or the reasons. Refer the case to a ' +
  'person when a fact that you need is missing. Give the principal reason first, and only reasons that you used.';
