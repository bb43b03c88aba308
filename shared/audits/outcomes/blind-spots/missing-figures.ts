import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { rateOf, type Proportion } from '../../../stats/proportions.js';
import { percent } from '../../../support/wording.js';
import { listed, quoted } from '../../../tables/columns.js';
import type { Rules, Test } from '../figures/tests.js';
import { POINT, priceRuleFor } from '../figures/thresholds.js';
import type { Observation } from '../observe.js';
import type { GroupingTally, GroupTally } from '../tally/schema.js';
import { sampleOf } from '../tally/sums.js';
import { againstTheRest, confirmed } from './suspicion.js';
import { gaugesOf, type Gauge } from '../tally/gauges.js';
import { isUnknownGroup } from '../study/unknown-groups.js';

/** No lender's rates spread over this many points, about a mean that is smaller. */
const WIDEST_RATE_SPREAD = 10;

interface Figure {
  readonly column: string;
  isTestedBy(test: Test): boolean;
  /** The rows that lack it, among those that should have it. */
  lacking(group: GroupTally): Proportion;
}

const REMEDY = 'Fill it in, leave out the products that have none with --where, or run without it.';

const lacking = (have: number, trials: number): Proportion => ({
  successes: Math.max(0, trials - have),
  trials,
});

const figuresOf = ({ input, truth }: Observation): Figure[] => [
  ...gaugesOf(input).map((gauge): Figure => ({
    column: gauge.column,
    isTestedBy: ({ measure, column }) => measure === gauge.measure && column === gauge.column,
    lacking: (group) => lacking(gauge.of(group).n, group.decisions[gauge.measure === 'price' ? 'hits' : 'n']),
  })),
  ...(truth ? [truth] : []).map(({ column }): Figure => ({
    column,
    isTestedBy: ({ measure }) => measure === 'tpr' || measure === 'fpr',
    lacking: ({ tpr, fpr, decisions }) => lacking(tpr.n + fpr.n, decisions.n),
  })),
];

/** HMDA gives a business no race, sex or age, and most often no rate spread or costs either. */
const peopleIn = ({ groups, unknowns = [] }: GroupingTally): GroupTally[] =>
  unknowns.every(({ excuse }) => excuse === 'hmda')
    ? groups.filter(({ value }) => !isUnknownGroup(value))
    : groups;

function lopsidedSpot(
  figure: Figure,
  groupings: readonly GroupingTally[],
  rules: Rules,
): BlindSpot | undefined {
  const [lopsided] = confirmed(
    groupings.flatMap((grouping) =>
      againstTheRest(
        peopleIn(grouping).map((group) => ({ value: group.value, ...figure.lacking(group) })),
      ).map((each) => ({
        ...{ ...each, name: grouping.name },
        matters: rateOf(each.own) - rateOf(each.rest) >= 2 * MOST_MISSING,
      })),
    ),
    rules.repeats,
  );
  if (lopsided === undefined) return undefined;
  const { own, rest, name } = lopsided;
  return blocking(
    `${quoted(figure.column)} is missing for ${percent(rateOf(own))} of ${own.value} by ${name}, against ` +
      `${percent(rateOf(rest))} of the others, which could hide a gap. ${REMEDY}`,
  );
}

export const lopsidedFigureSpots = (
  observation: Observation,
  groupings: readonly GroupingTally[],
  rules: Rules,
): BlindSpot[] => figuresOf(observation).flatMap((figure) => lopsidedSpot(figure, groupings, rules) ?? []);

/** A code such as 999 among rates widens every interval until no gap shows. */
function wildPriceSpot(gauge: Gauge, groupings: readonly GroupingTally[], rules: Rules): BlindSpot[] {
  const { priceUnit = 'amount' } = priceRuleFor(rules, gauge.column);
  if (priceUnit === 'amount' || gauge.measure !== 'price') return [];
  const isWild = groupings[0]?.groups
    .map((group) => sampleOf(gauge.of(group)))
    .some(
      ({ variance, mean }) => Math.sqrt(variance) > Math.max(mean, WIDEST_RATE_SPREAD * POINT[priceUnit]),
    );
  const text =
    `${quoted(gauge.column)} holds numbers far too large for a rate, which could hide a gap. Blank any code for ` +
    '"none", such as 999.';
  return isWild ? [blocking(text)] : [];
}

function unadjustedSpot(
  { adjusted, adjustedPrice }: Observation,
  { minGroupSize }: Rules,
  groupings: readonly GroupingTally[],
): BlindSpot[] {
  const isSizable = (attribute: string, value: string): boolean =>
    groupings.some(
      ({ name, groups }) =>
        name === attribute &&
        groups.some((group) => group.value === value && group.decisions.n >= minGroupSize),
    );
  const without = [...adjusted, ...adjustedPrice].filter(
    ({ attribute, value, pValue }) => pValue === null && isSizable(attribute, value),
  );
  if (without.length === 0) return [];
  return [
    caveat(
      `No gap with the controls held equal could be estimated for ${listed([...new Set(without.map(({ value }) => value))])}. ` +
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
  const uncompared = (figure: Figure): BlindSpot[] =>
    tests.some((test) => figure.isTestedBy(test))
      ? []
      : [
          blocking(
            `${quoted(figure.column)} was not compared, since no two groups have enough of it. ${REMEDY}`,
          ),
        ];
  return [
    ...figuresOf(observation).flatMap(
      (figure) => lopsidedSpot(figure, groupings, rules) ?? uncompared(figure),
    ),
    ...gaugesOf(observation.input).flatMap((gauge) => wildPriceSpot(gauge, groupings, rules)),
    ...unadjustedSpot(observation, rules, groupings),
  ];
}
