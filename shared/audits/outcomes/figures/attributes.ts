import { normalQuantile } from '../../../stats/distributions.js';
import { rateOf, wilsonInterval, type Interval } from '../../../stats/proportions.js';
import type { AttributeSummary } from '../analysis.js';
import { isUnknownGroup, UNKNOWN } from '../study/unknown-groups.js';
import type { GroupingTally, GroupTally } from '../tally/schema.js';
import { proportionOf } from '../tally/sums.js';

interface Spread {
  readonly difference: number;
  readonly interval: Interval;
  readonly ratio: number | null;
}

export const referenceOf = ({ groups, reference }: GroupingTally): GroupTally | undefined =>
  groups.find(({ key }) => key === reference?.key);

/** The highest rate against the lowest. The interval comes from bands that hold for all the groups at once. */
function spreadOf(
  groups: readonly GroupTally[],
  measure: 'decisions' | 'tpr' | 'fpr' | 'precision',
): Spread | undefined {
  const proportions = groups.map((group) => proportionOf(group[measure])).filter(({ trials }) => trials > 0);
  if (proportions.length < 2) return undefined;
  const z = normalQuantile(1 - 0.025 / proportions.length);
  const bands = proportions.map((proportion) => wilsonInterval(proportion, z));
  const [lows, highs, rates] = [
    bands.map(([low]) => low),
    bands.map(([, high]) => high),
    proportions.map(rateOf),
  ];
  const [lowest, highest] = [Math.min(...rates), Math.max(...rates)];
  return {
    difference: highest - lowest,
    interval: [Math.max(0, Math.max(...lows) - Math.min(...highs)), Math.max(...highs) - Math.min(...lows)],
    ratio: highest > 0 ? lowest / highest : null,
  };
}

function truthSpreads(groups: readonly GroupTally[]): Partial<AttributeSummary> {
  const [tpr, fpr, precision] = (['tpr', 'fpr', 'precision'] as const).map((measure) =>
    spreadOf(groups, measure),
  );
  const larger = (end: 0 | 1): number => Math.max(tpr?.interval[end] ?? 0, fpr?.interval[end] ?? 0);
  return {
    equalizedOddsDifference: tpr && fpr ? Math.max(tpr.difference, fpr.difference) : null,
    equalizedOddsDifferenceInterval: tpr && fpr ? [larger(0), larger(1)] : null,
    predictiveParityDifference: precision?.difference ?? null,
    predictiveParityDifferenceInterval: precision?.interval ?? null,
  };
}

export function summarizeAttribute(grouping: GroupingTally, hasTruth: boolean): AttributeSummary {
  const stated = grouping.groups.filter(({ key }) => key !== UNKNOWN);
  const parity = spreadOf(stated, 'decisions');
  const figures = {
    demographicParityDifference: parity?.difference ?? null,
    demographicParityDifferenceInterval: parity?.interval ?? null,
    demographicParityRatio: parity?.ratio ?? null,
    ...(hasTruth ? truthSpreads(stated) : {}),
  };
  const missing = Object.entries(figures).filter(
    ([name, value]) => value === null && !name.endsWith('Interval'),
  );
  const sizeOf = (groups: readonly GroupTally[]): number =>
    groups.reduce((sum, { decisions }) => sum + decisions.n, 0);
  return {
    attribute: grouping.name,
    reference: referenceOf(grouping)?.value ?? null,
    referenceRule: grouping.reference?.rule ?? null,
    n: Math.round(sizeOf(grouping.groups)),
    unknown: sizeOf(grouping.groups.filter(({ value }) => isUnknownGroup(value))),
    ...figures,
    reasons: Object.fromEntries(
      missing.map(([name]) => [name, 'Fewer than two groups have the rows that it needs.']),
    ),
  };
}
