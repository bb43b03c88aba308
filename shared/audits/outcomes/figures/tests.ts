import { fisherExact } from '../../../stats/fisher.js';
import { rateOf } from '../../../stats/proportions.js';
import { percent } from '../../../support/wording.js';
import type { Mean, Measure, Stratified } from '../analysis.js';
import type { Thresholds } from '../options.js';
import type { Adjusted, AdjustedPrice } from '../rows/schema.js';
import { isUnknownGroup } from '../study/unknown-groups.js';
import type { GroupingTally } from '../tally/schema.js';
import { proportionOf } from '../tally/sums.js';
import { referenceOf } from './attributes.js';
import { LEAST_GAP, POINT, priceGapText, priceRuleFor } from './thresholds.js';

/** Rounding must not decide a figure that is exactly on a threshold. */
const SLACK = 1e-12;

/** One group against its reference, on one measure. */
export interface Test {
  readonly attribute: string;
  readonly value: string;
  readonly reference: string;
  readonly measure: Exclude<Measure, 'redlining'>;
  /** The price or the score. Procedure 1 names none. */
  readonly column?: string;
  readonly pValue: number;
  readonly groupIsWorse: boolean;
  readonly pastThreshold: boolean;
  /** The difference is too small to matter. */
  readonly isTie?: boolean;
  /** It is against a larger group than the attribute's reference. */
  readonly isSecondLook?: boolean;
  /** The evidence in words, with the side that fared worse first. */
  readonly evidence: string;
}

/** The thresholds, and the procedure whose wording is used. */
export interface Rules extends Thresholds {
  readonly isProcedure1: boolean;
  /** The column of products, when the unfavorable outcome is a costlier one. */
  readonly steering?: string;
  /** How many segments a check is repeated in, which it must allow for. */
  readonly repeats?: number;
}

const lesserRatio = (ratio: number): number => Math.min(ratio, 1 / ratio);

export const failsImpact = (ratio: number, { impactRatio }: Thresholds): boolean =>
  ratio < impactRatio - SLACK;

const failsDenials = (low: number, high: number, { denialRatio = Infinity }: Thresholds): boolean =>
  high - low >= LEAST_GAP - SLACK && (1 - low) / (1 - high) > denialRatio + SLACK;

/** Whether two favorable rates are further apart than the thresholds allow. */
export function areFarApart(first: number, second: number, thresholds: Thresholds): boolean {
  const [low, high] = [Math.min(first, second), Math.max(first, second)];
  return failsImpact(low / high, thresholds) || failsDenials(low, high, thresholds);
}

/** With as many digits as it takes to tell them apart. */
function ratesText(low: number, high: number, { isProcedure1 }: Rules): string {
  const digits = [1, 2, 3, 4].find((each) => isProcedure1 || 100 * (high - low) >= 10 ** -each);
  return `${percent(low, digits)} against ${percent(high, digits)}`;
}

function approvalRatios(low: number, high: number, thresholds: Thresholds): string {
  const impact = `, an impact ratio of ${(low / high).toFixed(2)}`;
  if (thresholds.denialRatio === undefined || high === 1) return impact;
  return `${impact} and ${((1 - low) / (1 - high)).toFixed(2)} times the denials`;
}

function approvalEvidence(low: number, high: number, rules: Rules): string {
  if (rules.steering === undefined) return ratesText(low, high, rules) + approvalRatios(low, high, rules);
  const times = high === 1 ? '' : `, or ${((1 - low) / (1 - high)).toFixed(2)} times as often`;
  return `${percent(1 - low)} against ${percent(1 - high)}${times}`;
}

export function rateTests(grouping: GroupingTally, rules: Rules): Test[] {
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
      return [
        {
          ...{ attribute: grouping.name, value: group.value, reference: reference.value, measure },
          pValue: Math.min(1, fisherExact(own, other) * picks),
          groupIsWorse: rateOf(own) < rateOf(other),
          pastThreshold: isApproval
            ? areFarApart(low, high, rules)
            : high - low >= rules.errorRateGap - SLACK,
          evidence: (isApproval ? approvalEvidence : ratesText)(low, high, rules),
        },
      ];
    }),
  );
}

export function meanTests(row: Mean | AdjustedPrice, rules: Rules): Test[] {
  const { attribute, value, reference, column, gap, standardizedDifference, pValue } = row;
  if (reference === null || gap === null || pValue === null || isUnknownGroup(value)) return [];
  const measure = 'measure' in row ? row.measure : 'adjusted-price';
  const isPrice = measure !== 'score';
  // With no spread within the groups, any gap is the whole of the difference.
  const [size, deviations] = [Math.abs(gap), Math.abs(standardizedDifference ?? Infinity)];
  const { priceUnit = 'amount', priceGap = Infinity, priceTie } = priceRuleFor(rules, column);
  const largeGap = isPrice ? priceGap * (priceUnit === 'amount' ? 1 : POINT[priceUnit]) : Infinity;
  const isTie = size < ((isPrice ? priceTie : rules.scoreTie) ?? 0) - SLACK;
  const showsDeviations = rules.isProcedure1 || (deviations >= 0.005 && Number.isFinite(deviations));
  return [
    {
      ...{ attribute, value, reference, measure, column, pValue, isTie },
      groupIsWorse: isPrice ? gap > 0 : gap < 0,
      pastThreshold: !isTie && (deviations >= rules.standardizedDifference || size >= largeGap - SLACK),
      evidence:
        `by ${isPrice ? priceGapText(size, rules, column) : Number(size.toPrecision(3))}` +
        (isPrice && (rules.prices?.length ?? 0) > 1 ? ` in ${column ?? ''}` : '') +
        (showsDeviations ? `, or ${deviations.toFixed(2)} standard deviations` : ''),
    },
  ];
}

export function controlledTests(row: Adjusted | Stratified, rules: Rules): Test[] {
  const { attribute, value, reference, impactRatio, oddsRatio, pValue } = row;
  if (impactRatio === null || pValue === null) return [];
  const gap = Math.abs(('strata' in row ? row.gap : row.marginalEffect) ?? 0);
  // Odds that cannot be given are zero or infinite.
  const odds = lesserRatio(oddsRatio ?? 0);
  const failsOdds = odds < (rules.oddsRatio ?? 0) - SLACK && gap >= LEAST_GAP - SLACK;
  const oddsText =
    rules.oddsRatio === undefined || oddsRatio === null
      ? ''
      : `, an odds ratio of ${odds.toPrecision(2)} and a gap of ${Number((100 * gap).toPrecision(2))} points`;
  return [
    {
      ...{ attribute, value, reference, pValue },
      measure: 'strata' in row ? 'stratified-approval' : 'adjusted-approval',
      groupIsWorse: impactRatio < 1,
      pastThreshold: failsImpact(lesserRatio(impactRatio), rules) || failsOdds,
      evidence:
        rules.steering === undefined
          ? `an impact ratio of ${lesserRatio(impactRatio).toFixed(2)}${oddsText}`
          : `by ${Number((100 * gap).toPrecision(2))} points${odds > 0 ? `, at ${(1 / odds).toFixed(2)} times the odds` : ''}`,
    },
  ];
}
