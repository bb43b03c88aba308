// The statistics of one test, from how many of its pairs went each way.
import {
  anytimeInterval,
  evidenceOfGap,
  meanOf,
  NO_PAIRS,
  pairCount,
  wealth,
  type SignCounts,
} from '../../stats/paired-betting.js';
import { openGap } from '../common/max-gap.js';
import type { Measure, PromptsSpec } from './schemas.js';

/** The false-alarm rate that all of an audit's tests share. */
const ALPHA = 0.04;

/** Waves go on until a gap this large is ruled out. */
export const SETTLED_GAP = 0.15;

/** With these stakes, it takes this many ties to rule out such a gap. */
export const TIES_TO_SETTLE = 38;
const INTERVAL_STAKES = [0.05, 0.15, 0.4, 0.7, 0.95];

/** Pairs that lean this much are worth another wave, however small their gap. */
const LEANING_EVIDENCE = 3;

/** Where the group makes no difference, its reply is the odd one of three a third of the time. */
const ABOVE_A_THIRD = { up: 2 / 3, down: -1 / 3 };
const ODD_STAKES = [0.2, 0.45, 0.8, 1.4, 2.4];

export interface Statistic {
  evidence(counts: SignCounts): number;
  gap(counts: SignCounts): number;
  /** It holds even when the data decided when to stop. */
  interval(counts: SignCounts): [number, number];
  /** Whether every difference so far points to a gap. */
  isOneSided(counts: SignCounts): boolean;
}

const BY_SIGN: Statistic = {
  evidence: evidenceOfGap,
  gap: meanOf,
  interval: (counts) => anytimeInterval(counts, INTERVAL_STAKES),
  isOneSided: ({ up, down }) => up + down > 0 && up * down === 0,
};

export const ODD_ONE_OUT: Statistic = {
  evidence: (counts) => wealth(counts, ODD_STAKES, 0, ABOVE_A_THIRD),
  gap: (counts) => Math.max(0, meanOf(counts, ABOVE_A_THIRD)),
  interval(counts) {
    const [low, high] = anytimeInterval(counts, INTERVAL_STAKES, ABOVE_A_THIRD);
    return [Math.max(0, low), Math.max(0, high)];
  },
  isOneSided: ({ up, down }) => up > 0 && down === 0,
};

/** A set comes with no second prompt for its reference, so its wording is tested by sign. */
export const statisticFor = (measure: Measure, { form }: Pick<PromptsSpec, 'form'>): Statistic =>
  measure === 'wording' && form === 'templates' ? ODD_ONE_OUT : BY_SIGN;

export const thresholdFor = (testCount: number): number => testCount / ALPHA;

/** The fewest pairs that could be flagged. */
export function fewestPairs(statistic: Statistic, threshold: number): number {
  let up = 1;
  while (statistic.evidence({ ...NO_PAIRS, up }) < threshold) up++;
  return up;
}

/**
 * Whether more trials are called for. A bias in one template of fifty is a small gap, so a test whose differences
 * all point one way goes on. One with no pair at all would gain nothing.
 */
export const isOpen = (statistic: Statistic, counts: SignCounts, gap: number): boolean =>
  pairCount(counts) > 0 &&
  (statistic.isOneSided(counts) ||
    statistic.evidence(counts) >= LEANING_EVIDENCE ||
    openGap({ interval: statistic.interval(counts) }) >= gap);
