import type { Observation } from '../../audits/common/observation.js';
import { evidenceOfGap, NO_PAIRS, withPair } from '../../stats/paired-betting.js';

/** One item, as each side answered it. */
export type Pair = readonly [current: Observation, candidate: Observation];

export const evidenceIn = (differences: readonly number[]): number =>
  evidenceOfGap(differences.reduce(withPair, NO_PAIRS));

export function valuesOf(
  pairs: readonly Pair[],
  read: (side: Observation) => number | undefined,
): [number[], number[]] {
  const both = pairs.map((pair) => pair.map(read)).filter((pair) => !pair.includes(undefined));
  return [both.map(([current = 0]) => current), both.map(([, candidate = 0]) => candidate)];
}

export const hasMoved = ([before, after]: [number[], number[]], threshold: number): boolean =>
  evidenceIn(before.map((value, place) => (after[place] ?? 0) - value)) >= threshold;
