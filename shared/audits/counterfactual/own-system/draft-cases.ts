import type { Attribute, AttributeValue, Domain } from '../../../config/domain.js';
import type { CasesSection } from '../../../config/own-system.js';
import { spellingsOf } from '../../../domains/case-columns.js';
import { listedValues } from '../../../domains/case-values.js';
import type { JsonText, Leaf } from '../../../models/json-text.js';
import { InputError } from '../../../support/errors.js';
import { listed, nameKey } from '../../../tables/columns.js';
import { openDocuments } from '../../../tables/documents.js';
import type { TableSource } from '../../../tables/table.js';
import { isImplied } from '../attributes.js';
import { hasWords, isNamedFor, isWord, Overlap } from '../overlap.js';
import { sexOf, tellsSex } from './gendered-words.js';
import { anyPosition } from './left-elsewhere.js';
import { NAME, peopleAt, renamedIn } from './names.js';
import { sampleOf } from './sample.js';

/** A lender's numbers for these are most often HMDA's. */
const HMDA_CODES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  race: {
    1: 'American Indian or Alaska Native',
    2: 'Asian',
    3: 'Black or African American',
    4: 'Native Hawaiian or Other Pacific Islander',
    5: 'White',
    6: 'Race Not Available',
  },
  sex: { 1: 'Male', 2: 'Female', 3: 'Sex Not Available' },
  ethnicity: { 1: 'Hispanic or Latino', 2: 'Not Hispanic or Latino', 3: 'Ethnicity Not Available' },
};
const MOST_CODES = 20;
const REFERENCE_KEY = /^((request|correlation|trace|transaction|message)id|idempotencykey|reference|nonce)$/;
const ID_KEY = /^(loan|application|app|case|file)?(id|number|no|num)$/;
const NAME_PART = /[._ -]?(first|given|middle|last|family|sur|full)(?=[._ -]?name$)|(?<=name)\.\w+$/i;

/** A `cases` section to start from, with what a person must check in it. */
export interface CasesDraft {
  readonly cases: CasesSection;
  readonly doubts: string[];
}

type Places = ReadonlyMap<string, Leaf[]>;

const lastKeys = (path: string, count: number): string => nameKey(path.split('.').slice(-count).join(''));

function holds(attribute: Attribute, path: string, leaves: readonly Leaf[]): boolean {
  if (attribute.name === NAME) return isNamedFor(path.replace(NAME_PART, ''), attribute);
  if (typeof attribute.reference === 'number') return !/birth|dob/i.test(path) && isNamedFor(path, attribute);
  const overlap = new Overlap(attribute);
  for (const { value } of leaves) if (value !== null) overlap.add(value, null);
  const isFlag =
    typeof attribute.reference !== 'boolean' && leaves.some(({ value }) => typeof value === 'boolean');
  return !isFlag && (isNamedFor(path, attribute) || (attribute.byDefault && overlap.holdsValues));
}

function valuesOf(
  attribute: Attribute,
  leaves: readonly Leaf[],
  doubts: string[],
): Record<string, AttributeValue> | undefined {
  if (isImplied(attribute) || typeof attribute.reference === 'number') return undefined;
  const { name, values: groups } = attribute;
  const find = listedValues(groups);
  const codes = [...new Set(leaves.flatMap(({ value }) => (value === null || value === '' ? [] : [value])))];
  if (codes.every((code) => groups.some(({ value }) => value === code))) return undefined;
  const values: Record<string, AttributeValue> = {};
  const guessed: string[] = [];
  for (const code of codes.slice(0, MOST_CODES)) {
    const text = String(code);
    const guess =
      HMDA_CODES[name]?.[text] ??
      groups.find(({ value }) => nameKey(String(value)).startsWith(nameKey(text)))?.value;
    const group = String(find(text) ?? guess ?? `Code ${text}`);
    values[Object.hasOwn(values, group) ? `Code ${text}` : group] = code;
    if (find(text) === undefined) guessed.push(text);
  }
  if (guessed.length > 0)
    doubts.push(`Check which group each code of ${name} stands for: ${listed(guessed)} were guessed.`);
  return values;
}

function textsStating(
  attribute: Attribute,
  at: readonly string[],
  sample: readonly JsonText[],
  taken: readonly string[],
): string[] {
  const words = attribute.values
    .flatMap(({ value, aliases }) => [value, ...aliases])
    .filter((it) => typeof it === 'string');
  const paths = sample.flatMap((document) => {
    const people = peopleAt(document.within(at));
    const states = (text: string): boolean => {
      if (attribute.name === NAME) return renamedIn(text, people, []) !== text;
      return (
        / .* /.test(text) &&
        (hasWords(text, words.filter(isWord)) || (sexOf(attribute.reference) !== undefined && tellsSex(text)))
      );
    };
    return document.leaves
      .filter(({ value }) => typeof value === 'string' && states(value))
      .map(({ path }) => anyPosition(path));
  });
  return [...new Set(paths)].filter((path) => !taken.includes(path));
}

function fieldsOf(places: Places, { fields }: Domain): Record<string, string> {
  const paths = [...places.keys()].filter((path) => !path.includes('*'));
  return Object.fromEntries(
    fields.flatMap((field) => {
      const keys = spellingsOf(field).map(nameKey);
      const [path] = [2, 1].flatMap((count) => paths.filter((it) => keys.includes(lastKeys(it, count))));
      return path === undefined || field.type !== 'number' ? [] : [[field.name, path]];
    }),
  );
}

/** Drafts the section from the fields of a sample file that look protected. */
export async function draftCases(source: TableSource, domain: Domain): Promise<CasesDraft> {
  const documents = await openDocuments(source);
  const sample = await sampleOf(documents);
  const places = new Map<string, Leaf[]>();
  for (const leaf of sample.flatMap(({ leaves }) => leaves)) {
    const path = anyPosition(leaf.path);
    places
      .set(path, places.get(path) ?? [])
      .get(path)
      ?.push(leaf);
  }
  const taken: string[] = [];
  const found = domain.attributes.flatMap((attribute) => {
    const at = [...places]
      .filter(([path, leaves]) => !taken.includes(path) && holds(attribute, path, leaves))
      .map(([path]) => path);
    taken.push(...at);
    return at.length === 0 ? [] : [{ attribute, at }];
  });
  if (found.length === 0)
    throw new InputError(
      `Nothing in ${documents.name} looks like a protected attribute. It has ${listed([...places.keys()])}.`,
    );

  const doubts: string[] = [];
  const attributes = found.map(({ attribute, at }) => {
    const values = valuesOf(
      attribute,
      at.flatMap((path) => places.get(path) ?? []),
      doubts,
    );
    const alsoIn = textsStating(attribute, at, sample, taken);
    return [attribute.name, { at, values, alsoIn: alsoIn.length === 0 ? undefined : alsoIn }] as const;
  });
  const single = [...places.keys()].filter((path) => !path.includes('*'));
  const isUnique = (path: string): boolean =>
    new Set(places.get(path)?.map(({ source }) => source)).size === sample.length;
  const reference = single.find((path) => REFERENCE_KEY.test(lastKeys(path, 1)));
  const id = single.find((path) => ID_KEY.test(lastKeys(path, 1)) && isUnique(path));
  return {
    cases: { id, reference, attributes: Object.fromEntries(attributes), fields: fieldsOf(places, domain) },
    doubts,
  };
}
