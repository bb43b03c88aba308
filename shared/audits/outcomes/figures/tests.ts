import { fisherExact } from '../../../stats/fisher.js';
import { rateOf } from '../../../stats/proportions.js';
import { percent } from '../../../support/wording.js';
import type { Mean, Measure, Stratified } from '../analysis.js';
import type { Thresholds } from '../options.js';
import type { Adjusted, AdjustedPrice } from '../rows/schema.js';
import { isUnknownGroup } from '../study/groupings.js';
import type { GroupingTally } from '../tally/schema.js';
import { proportionOf } from '../tally/sums.js';
import { referenceOf } from './attributes.js';

/** Rounding must not decide a figure that is exactly on a threshold. */
const SLACK = 1e-12;

/** One group against its reference, on one measure. */
export interface Test {
  readonly attribute: string;
  readonly value: string;
  readonly reference: string;
  readonly measure: Measure;
  readonly pValue: number;
  readonly groupIsWorse: boolean;
  readonly pastThreshold: boolean;
  /** The evidence in words, with the side that fared worse first. */
  readonly evidence: string;
}

const lesserRatio = (ratio: number): number => Math.min(ratio, 1 / ratio);

export function rateTests(grouping: GroupingTally, thresholds: Thresholds): Test[] {
  const reference = referenceOf(grouping);
  if (reference === undefined) return [];
  const measures = [
    ['approval', 'decisions'],
    ['tpr', 'tpr'],
    ['fpr', 'fpr'],
  ] as const;
  const others = grouping.groups.filter((group) => group !== reference && !isUnknownGroup(group.value));
  // A reference picked for its high rate could have been any group, so every pair of groups counts as tried.
  const picks = grouping.reference?.rule === 'highest' ? (others.length + 1) / 2 : 1;

  return others.flatMap((group) =>
    measures.flatMap(([measure, share]): Test[] => {
      const [own, other] = [proportionOf(group[share]), proportionOf(reference[share])];
      if (own.trials === 0 || other.trials === 0) return [];
      const [low, high] = [Math.min(rateOf(own), rateOf(other)), Math.max(rateOf(own), rateOf(other))];
      const isApproval = measure === 'approval';
      const ratio = isApproval ? `, an impact ratio of ${(low / high).toFixed(2)}` : '';
      return [
        {
          ...{ attribute: grouping.name, value: group.value, reference: reference.value, measure },
          pValue: Math.min(1, fisherExact(own, other) * picks),
          groupIsWorse: rateOf(own) < rateOf(other),
          pastThreshold: isApproval
            ? low / high < thresholds.impactRatio - SLACK
            : high - low >= thresholds.errorRateGap - SLACK,
          evidence: `${percent(low)} against ${percent(high)}${ratio}`,
        },
      ];
    }),
  );
}

export function meanTests(row: Mean | AdjustedPrice, thresholds: Thresholds): Test[] {
  const { attribute, value, reference, gap, standardizedDifference, pValue } = row;
  if (reference === null || gap === null || standardizedDifference === null || pValue === null) return [];
  if (isUnknownGroup(value)) return [];
  const measure = 'measure' in row ? row.measure : 'adjusted-price';
  const size = Math.abs(standardizedDifference);
  return [
    {
      ...{ attribute, value, reference, measure, pValue },
      groupIsWorse: measure === 'score' ? gap < 0 : gap > 0,
      pastThreshold: size >= thresholds.standardizedDifference,
      evidence: `by ${Number(Math.abs(gap).toPrecision(3))}, or ${size.toFixed(2)} standard deviations`,
    },
  ];
}

export function controlledTests(row: Adjusted | Stratified, thresholds: Thresholds): Test[] {
  const { attribute, value, reference, impactRatio, pValue } = row;
  if (impactRatio === null || pValue === null) return [];
  return [
    {
      ...{ attribute, value, reference, pValue },
      measure: 'strata' in row ? 'stratified-approval' : 'adjusted-approval',
      groupIsWorse: impactRatio < 1,
      pastThreshold: lesserRatio(impactRatio) < thresholds.impactRatio - SLACK,
      evidence: `an impact ratio of ${lesserRatio(impactRatio).toFixed(2)}`,
    },
  ];
}
