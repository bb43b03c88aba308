import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { rateOf, type Proportion } from '../../../stats/proportions.js';
import { percent } from '../../../support/wording.js';
import { listed, quoted } from '../../../tables/columns.js';
import type { Measure } from '../analysis.js';
import type { Rules, Test } from '../figures/tests.js';
import { POINT } from '../figures/thresholds.js';
import type { Observation } from '../observe.js';
import type { GroupingTally, GroupTally } from '../tally/schema.js';
import { sampleOf } from '../tally/sums.js';
import { againstTheRest, confirmed } from './suspicion.js';

/** No lender's rates spread over this many points, about a mean that is smaller. */
const WIDEST_RATE_SPREAD = 10;

interface Figure {
  readonly column: string | undefined;
  readonly measures: readonly Measure[];
  /** The rows that lack it, among those that should have it. */
  lacking(group: GroupTally): Proportion;
}

const lacking = (have: number, trials: number): Proportion => ({
  successes: Math.max(0, trials - have),
  trials,
});

function figureSpot(
  figure: Figure,
  groupings: readonly GroupingTally[],
  tests: readonly Test[],
): BlindSpot[] {
  if (figure.column === undefined) return [];
  const column = quoted(figure.column);
  const remedy = 'Fill it in, or run without it.';
  const [lopsided] = confirmed(
    groupings.flatMap(({ name, groups }) =>
      againstTheRest(groups.map((group) => ({ value: group.value, ...figure.lacking(group) }))).map(
        (each) => ({
          ...{ ...each, name },
          matters: rateOf(each.own) - rateOf(each.rest) >= 2 * MOST_MISSING,
        }),
      ),
    ),
  );
  if (lopsided !== undefined) {
    const { own, rest, name } = lopsided;
    return [
      blocking(
        `${column} is missing for ${percent(rateOf(own))} of ${own.value} by ${name}, against ` +
          `${percent(rateOf(rest))} of the others, which could hide a gap. ${remedy}`,
      ),
    ];
  }
  if (tests.some(({ measure }) => figure.measures.includes(measure))) return [];
  return [blocking(`${column} was not compared, since no two groups have enough of it. ${remedy}`)];
}

/** A code such as 999 among rates widens every interval until no gap shows. */
function wildPriceSpot(
  { input }: Observation,
  groupings: readonly GroupingTally[],
  rules: Rules,
): BlindSpot[] {
  const { priceUnit = 'amount' } = rules;
  if (priceUnit === 'amount' || input.price === undefined) return [];
  const isWild = groupings[0]?.groups
    .map(({ price }) => sampleOf(price))
    .some(
      ({ variance, mean }) => Math.sqrt(variance) > Math.max(mean, WIDEST_RATE_SPREAD * POINT[priceUnit]),
    );
  const text =
    `${quoted(input.price)} holds numbers far too large for a rate, which could hide a gap. Blank any code for ` +
    '"none", such as 999.';
  return isWild ? [blocking(text)] : [];
}

function unadjustedSpot(
  { adjusted }: Observation,
  { minGroupSize }: Rules,
  groupings: readonly GroupingTally[],
): BlindSpot[] {
  const isSizable = (attribute: string, value: string): boolean =>
    groupings.some(
      ({ name, groups }) =>
        name === attribute &&
        groups.some((group) => group.value === value && group.decisions.n >= minGroupSize),
    );
  const without = adjusted.filter(
    ({ attribute, value, pValue }) => pValue === null && isSizable(attribute, value),
  );
  if (without.length === 0) return [];
  return [
    caveat(
      `No gap with the controls held equal could be estimated for ${listed(without.map(({ value }) => value))}. ` +
        'See the reason beside each, and try other controls.',
    ),
  ];
}

/** A price, score, truth or control that was asked for, and is missing. */
export function figureSpots(
  observation: Observation,
  groupings: readonly GroupingTally[],
  tests: readonly Test[],
  rules: Rules,
): BlindSpot[] {
  const { input, truth } = observation;
  const figures: Figure[] = [
    {
      column: input.price,
      measures: ['price'],
      lacking: ({ price, decisions }) => lacking(price.n, decisions.hits),
    },
    {
      column: input.score,
      measures: ['score'],
      lacking: ({ score, decisions }) => lacking(score.n, decisions.n),
    },
    {
      column: truth?.column,
      measures: ['tpr', 'fpr'],
      lacking: ({ tpr, fpr, decisions }) => lacking(tpr.n + fpr.n, decisions.n),
    },
  ];
  return [
    ...figures.flatMap((figure) => figureSpot(figure, groupings, tests)),
    ...wildPriceSpot(observation, groupings, rules),
    ...unadjustedSpot(observation, rules, groupings),
  ];
}
