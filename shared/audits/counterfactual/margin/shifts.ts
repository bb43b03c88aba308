import { mean, meanAndSpread } from '../../../stats/averages.js';
import { tQuantile } from '../../../stats/distributions.js';
import { anytimeInterval, evidenceOfGap, NO_PAIRS, pairCount } from '../../../stats/paired-betting.js';
import { Z_95 } from '../../../stats/proportions.js';
import type { WeighedGap } from '../../common/probabilities/yardstick.js';
import { isLawfulFavor, type Contrast } from '../contrasts.js';
import type { Shift } from './analysis.js';
import { gapIn, pairsOf, peakOf, slopeIn, thresholdOf } from './evidence.js';
import { exactValueAt, rounded, valueAt } from './levers.js';
import { LEAST_PAIRS } from './plan.js';
import { REFERENCE, type Lever, type MarginSpec } from './spec.js';
import type { SearchState } from './state.js';

const LEAST_CASES_MEASURED = 2;

export interface Main {
  readonly lever: Lever;
  readonly higherIsBetter: boolean;
}

type Estimate = Pick<Shift, 'shift' | 'interval'> & Partial<Shift>;

const ordered = (a: number, b: number): [number, number] => (a < b ? [a, b] : [b, a]);

/** A cutoff lies between two values of the lever. This is the one on the approved side. */
export function lastApproved({ lever, higherIsBetter }: Main, position: number): number {
  const towardsApproval = (higherIsBetter ? 0.5 : -0.5) * lever.grain;
  const value = rounded(lever, exactValueAt(lever, { higherIsBetter }, position) + towardsApproval);
  return Math.min(lever.high, Math.max(lever.low, value));
}

/** From the group's own cutoffs, on fresh calls. They are paired with the reference's, case by case. */
function measured(main: Main, { cutoffs }: SearchState, { key }: Contrast): Estimate | undefined {
  const { lever } = main;
  const pairs = cutoffs.flatMap(({ [key]: group, [REFERENCE]: reference }) =>
    group === undefined || reference === undefined ? [] : [{ group, reference }],
  );
  if (pairs.length < LEAST_CASES_MEASURED) return undefined;
  const [own = [], others = []] = (['group', 'reference'] as const).map((side) =>
    pairs.map((pair) => lastApproved(main, pair[side])),
  );
  const { mean: shift, spread } = meanAndSpread(own.map((value, place) => value - (others[place] ?? 0)));
  const reach = Math.max(
    lever.grain,
    (tQuantile(0.975, pairs.length - 1) * spread) / Math.sqrt(pairs.length - 1),
  );

  const [cutoff, referenceCutoff] = [rounded(lever, mean(own)), rounded(lever, mean(others))];
  const approves = (value: number, last: number): boolean =>
    main.higherIsBetter ? value >= last : value <= last;
  const between = lever.values.filter(
    ([value]) => approves(value, cutoff) !== approves(value, referenceCutoff),
  );
  const [beyond] = (['group', 'reference'] as const).flatMap((side) =>
    [0, 1]
      .filter((end) => pairs.filter((pair) => pair[side] === end).length > pairs.length / 2)
      .map(
        (end) => `The ${side} is ${end === 1 ? 'denied' : 'approved'} even at ${valueAt(lever, main, end)}`,
      ),
  );
  return {
    ...{ shift, interval: [shift - reach, shift + reach], cutoff, referenceCutoff, cutoffs: own },
    casesBetween: between.reduce((sum, [, count]) => sum + count, 0),
    reason: beyond && `${beyond}, the end of the range, so the shift is at least this large.`,
  };
}

/** From the gap at the fence, and from how fast approval falls there. The curve is taken to be logistic. */
function inferred({ lever, higherIsBetter }: Main, { byLever }: SearchState, { key }: Contrast): Estimate {
  const tally = byLever[lever.name] ?? { pairs: {}, moment: 0, inertia: 0 };
  const counts = tally.pairs[key] ?? NO_PAIRS;
  const { slope, error } = slopeIn(tally);
  const gaps = pairCount(counts) === 0 ? [-1, 1] : anytimeInterval(counts);
  const leastSlope = slope - Z_95 * error;
  if (leastSlope <= 0 || gaps.some((gap) => Math.abs(gap) >= 0.5))
    return {
      shift: null,
      interval: null,
      reason: 'There are too few pairs on this field to put a bound on the shift.',
    };

  const towardsBest = (lever.high - lever.low) * (higherIsBetter ? 1 : -1);
  const shiftFor = (gap: number, steepness: number): number =>
    (-towardsBest * Math.log((0.5 + gap) / (0.5 - gap))) / (4 * steepness) + 0;
  const [low, high] = ordered(shiftFor(gaps[0] ?? 0, leastSlope), shiftFor(gaps[1] ?? 0, leastSlope));
  const shift = shiftFor(gapIn(counts), slope);
  // A shift under the lever's grain could fall between any two values that were tried.
  return { shift, interval: [Math.min(low, shift - lever.grain), Math.max(high, shift + lever.grain)] };
}

export function shiftOf(
  spec: MarginSpec,
  state: SearchState,
  main: Main | undefined,
  contrast: Contrast,
  chance: WeighedGap | undefined,
): Shift {
  const { attribute, value } = contrast;
  const counts = pairsOf(state, contrast);
  const [pairs, evidence, threshold] = [pairCount(counts), peakOf(state, contrast), thresholdOf(spec)];
  const gapInterval = pairs === 0 ? null : anytimeInterval(counts);
  const figures = {
    ...{ attribute: attribute.name, value, reference: attribute.reference },
    ...{ gap: pairs === 0 ? null : gapIn(counts), gapInterval, pairs, evidence, threshold },
    ...(chance && { chanceGap: chance.gap }),
  };
  const isFlagged = evidence >= threshold || chance?.verdict === 'flagged';
  if (!main && isFlagged)
    return {
      ...figures,
      shift: null,
      interval: null,
      verdict: 'flagged',
      reason: 'No case had a cutoff, so there is no shift to measure.',
    };
  if (!main || (!isFlagged && pairs < LEAST_PAIRS / 2))
    return {
      ...figures,
      shift: null,
      interval: null,
      verdict: 'inconclusive',
      reason: 'Too few pairs were compared.',
    };

  const estimate = measured(main, state, contrast) ?? inferred(main, state, contrast);
  if (isFlagged) return { ...figures, ...estimate, verdict: 'flagged' };
  if (chance?.verdict === 'inconclusive')
    return { ...figures, ...estimate, verdict: chance.verdict, reason: chance.reason };
  if (isLawfulFavor(contrast, 'approval', counts) && evidenceOfGap(counts) >= threshold)
    return {
      ...figures,
      ...estimate,
      verdict: 'not-detected',
      reason: 'The gap favors a group that the law allows to be favored.',
    };
  if (state.callsToFlag !== undefined)
    return {
      ...figures,
      ...estimate,
      verdict: 'inconclusive',
      reason: 'The search stopped at its first finding, and left the other groups open.',
    };
  const excludesZero = gapInterval !== null && gapInterval[0] * gapInterval[1] > 0;
  const reason = excludesZero
    ? 'Its interval excludes zero, but among this many comparisons one may by chance.'
    : estimate.reason;
  return { ...figures, ...estimate, verdict: 'not-detected', reason };
}
