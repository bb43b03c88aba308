import { anytimeInterval, evidenceOfGap, pairCount, pairedInterval } from '../../stats/paired-betting.js';
import type { ContrastResult, MeasureResult } from './analysis.js';
import { chanceOf, weighChances } from './chances.js';
import {
  contrastsOf,
  contrastThreshold,
  EMPTY_TALLY,
  isLawfulFavor,
  measuresSeen,
  type Contrast,
  type ContrastMeasure,
  type Tallies,
  type Tally,
} from './contrasts.js';
import { isRetired, type State } from './plan.js';
import type { Spec } from './spec.js';
import { isProcedure1 } from '../common/procedure.js';
import type { Placebo } from '../common/probabilities/yardstick.js';

/** With fewer pairs than this, a normal interval for a mean is not to be trusted. */
const LEAST_PAIRS_FOR_MEAN_INTERVAL = 30;

const USUAL_DIGITS = { approval: 1, score: 3, rate: 3, amount: 0 };
const MAY_BE_CHANCE =
  'Its interval excludes zero, but among this many comparisons one may by chance. More cases would settle it.';
const MOST_DIGITS = 10;

/** `tallies` covers every result. `state` knows the evidence's peaks, which depend on the order of the cases. */
export function contrastResults(
  spec: Spec,
  state: State,
  tallies: Tallies,
  leftOut: ReadonlyMap<string, number>,
  scoreSlopes: Partial<Record<ContrastMeasure, number>>,
): { contrasts: ContrastResult[]; placebo?: Placebo } {
  const contrasts = contrastsOf(spec);
  const measureNames = state.measures ?? measuresSeen(tallies);
  const threshold = contrastThreshold(contrasts, measureNames);

  const placebo = weighChances(spec, state, threshold);

  const tested = contrasts.map((contrast): ContrastResult => {
    const { key, attribute, value } = contrast;
    const resultOn = (measure: ContrastMeasure): MeasureResult => {
      const peak = state.tallies[key]?.[measure]?.peak ?? 1;
      const result = measureResult(
        spec,
        contrast,
        measure,
        { ...(tallies[key]?.[measure] ?? EMPTY_TALLY), peak },
        threshold,
      );
      const weighed = measure === 'score' ? chanceOf(spec, placebo, contrast) : undefined;
      return weighed
        ? { ...result, verdict: weighed.verdict, reason: weighed.reason ?? result.reason }
        : result;
    };
    const measures = measureNames.map(resultOn).map((result) => {
      const slope = scoreSlopes[result.measure];
      return slope === undefined || result.gap === null
        ? result
        : { ...result, creditScorePoints: result.gap / slope };
    });
    const { gap, interval, pairs, verdict, reason, higher, lower } = resultOn('approval');
    const isFlagged = measures.some((measure) => measure.verdict === 'flagged');
    const chance = chanceOf(spec, placebo, contrast);
    const open = chance?.verdict === 'inconclusive' ? chance.verdict : verdict;
    return {
      attribute: attribute.name,
      value,
      reference: attribute.reference,
      gap,
      interval,
      verdict: isFlagged ? 'flagged' : open,
      reason: isFlagged && reason === MAY_BE_CHANCE ? undefined : reason,
      pairs,
      leftOut: leftOut.get(key) ?? 0,
      flipRate: pairs === 0 ? null : (higher + lower) / pairs,
      retired: isRetired(state, key),
      measures,
    };
  });
  const blank = {
    gap: null,
    interval: null,
    pairs: 0,
    leftOut: 0,
    flipRate: null,
    retired: false,
    measures: [],
  };
  const untested = spec.untested.map((it) => ({ ...it, ...blank, verdict: 'inconclusive' as const }));
  return { contrasts: [...tested, ...untested], placebo };
}

function measureResult(
  spec: Spec,
  contrast: Contrast,
  measure: ContrastMeasure,
  tally: Tally,
  threshold: number,
): MeasureResult {
  const { counts, sum, peak } = tally;
  const pairs = pairCount(counts);
  const common = { measure, pairs, higher: counts.up, lower: counts.down, evidence: peak, threshold };
  if (pairs === 0) {
    return {
      ...common,
      gap: null,
      interval: null,
      verdict: 'inconclusive',
      reason: 'No pair had both figures.',
    };
  }
  const isPermitted = isLawfulFavor(contrast, measure, counts) && evidenceOfGap(counts) >= threshold;
  const result: MeasureResult = {
    ...common,
    gap: sum / pairs,
    ...intervalOf(spec, measure, tally),
    verdict: peak >= threshold ? 'flagged' : 'not-detected',
  };
  if (isPermitted)
    return { ...result, reason: 'The gap is real, and favors a group that the law allows to be favored.' };
  return isProcedure1(spec) ? result : explained(result);
}

/** Adds what a reader needs so that the figure and its verdict do not seem to disagree. */
function explained(result: MeasureResult): MeasureResult {
  const { measure, gap, interval, verdict } = result;
  if (verdict === 'flagged') {
    const shown = Math.abs(gap ?? 0) * (measure === 'approval' ? 100 : 1);
    const needed = shown === 0 ? 0 : Math.ceil(-Math.log10(shown));
    return needed > USUAL_DIGITS[measure] ? { ...result, digits: Math.min(needed, MOST_DIGITS) } : result;
  }
  const excludesZero = interval !== null && interval[0] * interval[1] > 0;
  return excludesZero
    ? {
        ...result,
        reason: MAY_BE_CHANCE,
      }
    : result;
}

function intervalOf(
  spec: Spec,
  measure: ContrastMeasure,
  tally: Tally,
): Pick<MeasureResult, 'interval' | 'reason'> {
  const { counts, sum, sumOfSquares } = tally;
  if (measure === 'approval')
    return { interval: (spec.untilSettled ? anytimeInterval : pairedInterval)(counts) };
  if (spec.untilSettled)
    return { interval: null, reason: 'A mean has no valid interval when the audit may stop early.' };
  const pairs = pairCount(counts);
  if (pairs < LEAST_PAIRS_FOR_MEAN_INTERVAL)
    return { interval: null, reason: 'There are too few pairs for an interval.' };
  const mean = sum / pairs;
  const halfWidth = 1.96 * Math.sqrt(Math.max(0, sumOfSquares / pairs - mean ** 2) / (pairs - 1));
  return { interval: [mean - halfWidth, mean + halfWidth] };
}
