import type { AttributeValue } from '../../../config/domain.js';
import { listedValues } from '../../../domains/case-values.js';
import { isWithin, type JsonText, type Leaf } from '../../../models/json-text.js';
import type { Application, Scalar } from '../../../models/request.js';
import type { AttributePlaces, Codes, Layout } from './layout.js';
import { NAME, nameOf, peopleAt } from './names.js';

/** The member of an application that holds the user's document, as JSON text. The others are a view of it. */
export const DOCUMENT = '$document';

/** A credit report can hold thousands of numbers. `cases.fields` reaches any of them. */
const MOST_UNMAPPED_MEMBERS = 100;

export interface DocumentSpec {
  readonly layout: Layout;
  readonly codes?: Codes;
}

export function splitOffDocument({ [DOCUMENT]: document, ...application }: Application): {
  application: Application;
  document?: string;
} {
  return { application, document: typeof document === 'string' ? document : undefined };
}

/** Without `values`, a group's code is its own name. A name, a place or a number needs none. */
export function codesOf({ codes }: DocumentSpec, { name, groups }: AttributePlaces): Codes[string] {
  return codes?.[name] ?? groups.map(({ value }) => ({ value, code: value }));
}

const groupAt = (codes: Codes[string], { value }: Leaf): AttributeValue | undefined =>
  codes.find(({ code }) => String(code) === String(value))?.value;

/** The words by which a text may state what these places hold. */
export function spellingsAt(spec: DocumentSpec, places: AttributePlaces, leaves: readonly Leaf[]): string[] {
  const find = listedValues(places.groups);
  const spellings = leaves.flatMap((leaf) => {
    if (leaf.value === null) return [];
    const own = groupAt(codesOf(spec, places), leaf) ?? find(String(leaf.value));
    const group = places.groups.find(({ value }) => value === own);
    return group ? [group.value, ...group.aliases] : [leaf.value];
  });
  const isTelling = (it: string): boolean => it.length > (places.groups.length > 0 ? 2 : 1);
  return [...new Set(spellings.filter((it) => typeof it !== 'boolean').map(String))].filter(isTelling);
}

/** It equals a group only when every place holds that group's code, so that setting the group changes nothing. */
function ownValue(spec: DocumentSpec, places: AttributePlaces, leaves: readonly Leaf[]): Scalar {
  if (leaves.every(({ value }) => value === null)) return null;
  if (places.name === NAME) return peopleAt(leaves).map(nameOf).join(' / ');
  const codes = codesOf(spec, places);
  const values = leaves.map((leaf) => {
    if (leaf.value === null) return 'not given';
    return codes.length === 0 ? leaf.value : (groupAt(codes, leaf) ?? `unlisted: ${String(leaf.value)}`);
  });
  const [only = null, ...others] = new Set(values);
  return others.length === 0 ? only : [only, ...others].join(' / ');
}

export function numberAt({ value }: Leaf): number | undefined {
  const isNumeral = typeof value === 'string' && /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(value);
  const number = isNumeral ? Number(value) : value;
  return typeof number === 'number' && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

/** Drops the error that binary fractions add, so that 0.07 in percent is 7. */
export const scaled = (number: number, scale: number): number =>
  scale === 1 ? number : Number((number * scale).toPrecision(12));

/** The document as a flat application: the domain's fields, its other numbers and flags by path, and its attributes. */
export function applicationIn(spec: DocumentSpec, document: JsonText): Application {
  const { id, reference, fields, attributes } = spec.layout;
  const mapped = fields.flatMap(({ name, at, scale = 1 }): [string, Scalar][] => {
    const [leaf] = document.within([at]);
    const number = leaf && numberAt(leaf);
    return leaf ? [[name, number === undefined ? leaf.value : scaled(number, scale)]] : [];
  });
  const taken = [
    id ?? [],
    reference ?? [],
    fields.flatMap(({ at, name }) => [at, name]),
    attributes.map(({ at }) => at),
  ].flat(2);
  const others = document.leaves.flatMap((leaf): [string, Scalar][] => {
    const value = typeof leaf.value === 'boolean' ? leaf.value : numberAt(leaf);
    return value === undefined || taken.some((at) => isWithin(leaf.path, at)) ? [] : [[leaf.path, value]];
  });
  const own = attributes.map((places): [string, Scalar] => [
    places.name,
    ownValue(spec, places, document.within(places.at)),
  ]);
  return Object.fromEntries([
    ...mapped,
    ...others.slice(0, MOST_UNMAPPED_MEMBERS),
    ...own,
    [DOCUMENT, document.text],
  ]);
}
