import { findDomain } from '../../../domains/catalog.js';
import { blocking, caveat, type BlindSpot } from '../../../engine/verdict.js';
import { listed, nameKey } from '../../../tables/columns.js';
import { columnVariable, type Variable } from '../../../tables/variable.js';
import { listOf, type OutcomesOptions } from '../options.js';
import { remembering, valueKey, type Source } from './source.js';
import { isSecondary, traitByName, traitByValues, type Trait } from './traits.js';
import { isUnknownGroup, standsForNoGroup } from './unknown-groups.js';

export const MOST_GROUPS = 100;

/** The traits that have a customary reference group. */
export const USUAL_TRAITS = findDomain('lending').attributes.filter(({ name }) =>
  ['race', 'ethnicity', 'sex', 'age'].includes(name),
);

export const TRAIT_COLUMNS = USUAL_TRAITS.flatMap(({ name, aliases }) => [name, ...aliases]);

/** Matched against `nameKey`. HMDA's derived columns sum these up. */
export const HMDA_DEMOGRAPHIC = /^(derived|(co)?applicant)(race|sex|ethnicity|age)/;

export interface GroupColumn {
  readonly variable: Variable;
  readonly trait: Trait | undefined;
}

export interface GroupColumns {
  readonly taken: readonly GroupColumn[];
  /** About the columns that look protected, and are not compared. */
  readonly blindSpots: readonly BlindSpot[];
}

/** The first rows' values that could name a group. Most columns hold numbers, and are passed over quickly. */
function statedWords(source: Source, variable: Variable): string[] {
  const isStated = remembering(
    (text) =>
      /^\p{L}/u.test(text) && !isUnknownGroup(text) && !standsForNoGroup(valueKey(text), 'race', true),
  );
  return source.sampleOf(variable).map(String).filter(isStated);
}

function traitOf(source: Source, variable: Variable): Trait | undefined {
  const usual = USUAL_TRAITS.find(({ name, aliases }) =>
    [name, ...aliases].map(nameKey).includes(nameKey(variable.name)),
  );
  if (usual !== undefined || source.isProcedure1) return usual && traitByName(usual.name);
  return traitByName(variable.name) ?? traitByValues(variable.name, statedWords(source, variable));
}

function usualColumns(source: Source): Variable[] {
  const { race, ethnicity, sex, age } = source.hmda;
  const known = new Map(Object.entries({ race, ethnicity, sex, age }));
  return USUAL_TRAITS.flatMap(
    ({ name, aliases }) => known.get(name) ?? source.firstOf([name, ...aliases]) ?? [],
  );
}

/** Every column that looks protected, with HMDA's many counted as the four that they come to. */
function protectedColumns(source: Source): GroupColumn[] {
  const { race, ethnicity, sex, age } = source.hmda;
  const derived = [race, ethnicity, sex, age].filter((variable) => variable !== undefined);
  const isSummedUp = (name: string): boolean =>
    HMDA_DEMOGRAPHIC.test(nameKey(name)) &&
    derived.some((each) => traitByName(each.name) === traitByName(name));
  const others = source.table.columns.flatMap((name, at) =>
    isSummedUp(name) ? [] : columnVariable(name, at),
  );
  return [...derived, ...others]
    .map((variable) => ({ variable, trait: traitOf(source, variable) }))
    .filter(({ trait }) => trait !== undefined);
}

/** The columns that the options give another part. */
function otherRoles(source: Source, options: OutcomesOptions): Set<string> {
  const { outcome, truth, price, score, weight, count, period, tractMinority, matched } = options;
  const names = [
    ...[outcome, truth, ...listOf(price), score, weight, count, period, tractMinority],
    ...[...listOf(options.by), options.steering?.column, options.id],
    ...[options.controls, options.strata, options.features, ...Object.values(matched ?? {})].flat(),
  ];
  return new Set(names.flatMap((name) => (name === undefined ? [] : source.variable(name).name)));
}

/** The columns that `groups` names or, if it names none, all that look protected, but for those `fixed` by a filter. */
export function groupColumns(
  source: Source,
  options: OutcomesOptions,
  fixed: readonly number[] = [],
): GroupColumns {
  const varies = ({ sources }: Variable): boolean => !sources.some((at) => fixed.includes(at));
  const isNamed = options.groups.length > 0;
  const given = isNamed
    ? options.groups.map((name) => source.variable(name))
    : usualColumns(source).filter(varies);
  const taken = [...new Map(given.map((variable) => [variable.name, variable])).values()].map((variable) => ({
    variable,
    trait: traitOf(source, variable),
  }));
  if (source.isProcedure1) return { taken, blindSpots: [] };

  const roles = otherRoles(source, options);
  const [leftOut, unusable]: [string[], string[]] = [[], []];
  const isCovered = (trait: Trait | undefined): boolean =>
    taken.some((each) => each.trait === (trait === 'birth' ? 'age' : trait));
  const rank = ({ variable, trait }: GroupColumn): number =>
    Number(trait === 'birth' || isSecondary(variable.name));
  for (const column of protectedColumns(source).sort((a, b) => rank(a) - rank(b))) {
    const { variable, trait } = column;
    if (!varies(variable) || taken.some((each) => each.variable.name === variable.name)) continue;
    const isTooVaried =
      trait !== 'age' &&
      !source.settingFor(variable.name, options.bands) &&
      new Set(source.sampleOf(variable).map(valueKey)).size > MOST_GROUPS;
    if (isNamed || roles.has(variable.name) || (rank(column) > 0 && isCovered(trait)))
      leftOut.push(variable.name);
    else if (trait === 'birth' || isTooVaried) unusable.push(variable.name);
    else taken.push(column);
  }
  const notCompared = (names: readonly string[]): string =>
    `${listed(names)} ${names.length === 1 ? 'looks protected, and was' : 'look protected, and were'} not compared.`;
  const blindSpots = [
    unusable.length > 0 &&
      blocking(
        `${notCompared(unusable)} Dates and free text make no groups: add a column of ages or of a few groups, or ` +
          'name the columns to compare with --group.',
      ),
    leftOut.length > 0 && caveat(`${notCompared(leftOut)} To compare by a column, name it with --group.`),
  ];
  return { taken, blindSpots: blindSpots.filter((spot) => spot !== false) };
}
