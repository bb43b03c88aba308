import { listedValues } from '../../../domains/case-values.js';
import { findDomain } from '../../../domains/catalog.js';
import { InputError } from '../../../support/errors.js';
import { numberOf } from '../../../tables/amounts.js';
import { listed, nameKey, quoted } from '../../../tables/columns.js';
import { bandOfAge } from '../../../tables/hmda/bands.js';
import { plainCode } from '../../../tables/numbers.js';
import type { Cells } from '../../../tables/table.js';
import { mapVariable, type Variable } from '../../../tables/variable.js';
import type { OutcomesOptions } from '../options.js';
import { valueKey, type Source } from './source.js';

export const UNKNOWN = 'unknown';
export const CROSS = ' × ';

const NOT_STATED =
  /unknown|not (available|provided|applicable|stated|reported)|prefer not|declined|free form text/;

export const isUnknownGroup = (value: string): boolean => NOT_STATED.test(value.toLowerCase());

export interface Membership {
  /** The same for every spelling of the group. */
  readonly key: string;
  readonly spelling: string;
  /** The chance that the row belongs to the group, which is 1 unless the group is estimated. */
  readonly share: number;
}

/** A way of dividing the rows into groups. */
export interface Grouping {
  readonly name: string;
  readonly type: 'attribute' | 'intersection' | 'geography' | 'estimate';
  readonly sources: readonly number[];
  /** The reference group. One that the user named must occur; a customary one is used if it does. */
  readonly reference?: { readonly key: string; readonly named?: string };
  membersOf(cells: Cells): readonly Membership[];
}

const TRAITS = findDomain('lending').attributes.filter(({ name }) =>
  ['race', 'ethnicity', 'sex', 'age'].includes(name),
);

export const TRAIT_COLUMNS = TRAITS.flatMap(({ name, aliases }) => [name, ...aliases]);

const TRACT_BANDS = [
  { band: '<20%', below: 20 },
  { band: '20%-<50%', below: 50 },
  { band: '50%-<80%', below: 80 },
  { band: '80%-100%', below: 100.01 },
];

function membership(value: string | number | undefined, keyOf: (value: string) => string): Membership[] {
  const spelling = value === undefined ? UNKNOWN : plainCode(String(value));
  return [{ key: keyOf(spelling), spelling, share: 1 }];
}

function attributeGrouping(source: Source, given: Variable, options: OutcomesOptions): Grouping {
  const trait = TRAITS.find(({ name, aliases }) =>
    [name, ...aliases].map(nameKey).includes(nameKey(given.name)),
  );
  const isAge = typeof trait?.reference === 'number';
  const variable = mapVariable(given, (value) => {
    const age = isAge ? numberOf(value, source.table) : undefined;
    return age === undefined ? value : bandOfAge(age);
  });
  const find = listedValues(trait?.values ?? []);
  const keyOf = (value: string): string => valueKey(String(find(value) ?? value));

  const named = Object.entries(options.references).find(
    ([column]) => source.variable(column).name === given.name,
  )?.[1];
  const customary = typeof trait?.reference === 'number' ? bandOfAge(trait.reference) : trait?.reference;
  const reference = named ?? (options.againstHighest ? undefined : customary);
  return {
    name: variable.name,
    type: 'attribute',
    sources: variable.sources,
    reference:
      reference === undefined ? undefined : { key: keyOf(String(reference)), named: named?.toString() },
    membersOf: (cells) => membership(variable.read(cells), keyOf),
  };
}

function defaultAttributes(source: Source): Variable[] {
  const { race, ethnicity, sex, age } = source.hmda;
  const known = new Map(Object.entries({ race, ethnicity, sex, age }));
  return TRAITS.flatMap(({ name, aliases }) => known.get(name) ?? source.firstOf([name, ...aliases]) ?? []);
}

export function attributeGroupings(source: Source, options: OutcomesOptions): Grouping[] {
  const given =
    options.groups.length > 0
      ? options.groups.map((name) => source.variable(name))
      : defaultAttributes(source);
  const variables = [...new Map(given.map((variable) => [variable.name, variable])).values()];
  if (variables.length === 0 && options.bisg === undefined) {
    const { name, columns } = source.table;
    throw new InputError(
      `Say which column of ${name} holds the groups, with --group, or use --bisg. It has ${listed(columns)}.`,
    );
  }
  for (const column of Object.keys(options.references)) {
    if (variables.some(({ name }) => name === source.variable(column).name)) continue;
    throw new InputError(`${quoted(column)} has a reference, but is not one of the groups.`);
  }
  return variables.map((variable) => attributeGrouping(source, variable, options));
}

function intersection(first: Grouping, second: Grouping): Grouping {
  return {
    name: first.name + CROSS + second.name,
    type: 'intersection',
    sources: [...first.sources, ...second.sources],
    reference: first.reference &&
      second.reference && { key: first.reference.key + CROSS + second.reference.key },
    membersOf: (cells) =>
      first.membersOf(cells).flatMap((a) =>
        second.membersOf(cells).map((b) => ({
          key: a.key + CROSS + b.key,
          spelling: a.spelling + CROSS + b.spelling,
          share: a.share * b.share,
        })),
      ),
  };
}

/** Every pair of attributes. */
export function intersectionGroupings(attributes: readonly Grouping[]): Grouping[] {
  if (attributes.length < 2) throw new InputError('Intersections need at least two groups.');
  return attributes.flatMap((first, index) =>
    attributes.slice(index + 1).map((second) => intersection(first, second)),
  );
}

export function geographyGrouping(source: Source, { tractMinority }: OutcomesOptions): Grouping | undefined {
  const variable =
    tractMinority === undefined ? source.hmda.tractMinorityShare : source.quantity(tractMinority);
  if (variable === undefined) return undefined;
  const sample = source.sampleOf(variable).map((value) => numberOf(value, source.table) ?? 0);
  if (tractMinority !== undefined && sample.every((share) => share <= 1)) {
    throw new InputError(
      `${quoted(variable.name)} is read in percent, but looks like a fraction. Write 42 for 42%.`,
    );
  }
  return {
    name: variable.name,
    type: 'geography',
    sources: variable.sources,
    reference: { key: '<20%' },
    membersOf(cells) {
      const share = numberOf(variable.read(cells) ?? '', source.table) ?? -1;
      return membership(
        share < 0 ? undefined : TRACT_BANDS.find(({ below }) => share < below)?.band,
        valueKey,
      );
    },
  };
}
