/**
 * Tests on paired differences of -1, 0 or +1, by betting. Evidence is the wealth of a gambler who starts with 1.
 * Where the bets are fair, it reaches 1/α with probability at most α, however often one looks (Ville's inequality).
 */

import { Z_95 } from './proportions.js';

export interface SignCounts {
  readonly up: number;
  readonly down: number;
  readonly tied: number;
}

/** What a pair counts for when it is up, and when it is down. */
export type Payoffs = Pick<SignCounts, 'up' | 'down'>;

const SIGNS: Payoffs = { up: 1, down: -1 };

export const NO_PAIRS: SignCounts = { up: 0, down: 0, tied: 0 };

const STAKES = [0.1, 0.2, 0.35, 0.6, 0.9];
const TWO_SIDED_STAKES = STAKES.flatMap((stake) => [stake, -stake]);
const MARGIN_STAKES = [0.1, 0.25, 0.5, 0.8];
/** Small stakes are added, because an interval must stay tight over very many pairs. */
const INTERVAL_STAKES = [0.02, 0.05, ...STAKES];

export const pairCount = ({ up, down, tied }: SignCounts): number => up + down + tied;

export const meanOf = (counts: SignCounts, payoffs = SIGNS): number =>
  (counts.up * payoffs.up + counts.down * payoffs.down) / pairCount(counts);

export function withPair({ up, down, tied }: SignCounts, difference: number): SignCounts {
  return {
    up: up + Number(difference > 0),
    down: down + Number(difference < 0),
    tied: tied + Number(difference === 0),
  };
}

/** The mean of ∏(1 + stake × (d − mean)) over the stakes. It is capped, as JSON has no infinity. */
export function wealth(
  { up, down, tied }: SignCounts,
  stakes: readonly number[],
  mean: number,
  payoffs = SIGNS,
): number {
  let total = 0;
  for (const stake of stakes) {
    const growth = (difference: number): number => Math.log1p(stake * (difference - mean));
    total += Math.exp(up * growth(payoffs.up) + down * growth(payoffs.down) + tied * growth(0));
  }
  return Math.min(total / stakes.length, 1e300);
}

/** Evidence that the mean difference is not zero. */
export const evidenceOfGap = (counts: SignCounts): number => wealth(counts, TWO_SIDED_STAKES, 0);

/** The same, for any values from -1 to 1, given with how often each came up. */
export function evidenceOfMean(counts: ReadonlyMap<number, number>): number {
  const logWealth = (stake: number): number =>
    [...counts].reduce((sum, [value, count]) => sum + count * Math.log1p(stake * value), 0);
  return (
    TWO_SIDED_STAKES.reduce((sum, stake) => sum + Math.exp(logWealth(stake)), 0) / TWO_SIDED_STAKES.length
  );
}

/** Evidence that the mean difference is above `-margin`, and that it is below `margin`. */
export function evidenceWithin(counts: SignCounts, margin: number): { above: number; below: number } {
  const mirrored = { ...counts, up: counts.down, down: counts.up };
  return { above: wealth(counts, MARGIN_STAKES, -margin), below: wealth(mirrored, MARGIN_STAKES, -margin) };
}

/** A 95% interval for the mean difference that holds even when the data decided when to stop. */
export function anytimeInterval(
  counts: SignCounts,
  stakes: readonly number[] = INTERVAL_STAKES,
  payoffs = SIGNS,
): [number, number] {
  const mirrored = { ...counts, up: counts.down, down: counts.up };
  return [
    anytimeLowerBound(counts, stakes, payoffs),
    -anytimeLowerBound(mirrored, stakes, { up: -payoffs.down, down: -payoffs.up }),
  ];
}

function anytimeLowerBound(counts: SignCounts, stakes: readonly number[], payoffs: Payoffs): number {
  const isRuledOut = (mean: number): boolean => {
    // A stake is scaled so that the worst pair never takes the whole wealth.
    const scaled = stakes.map((stake) => stake / Math.max(1, mean - payoffs.down));
    return wealth(counts, scaled, mean, payoffs) >= 1 / 0.025;
  };
  let [low, high] = [payoffs.down, meanOf(counts, payoffs)];
  while (high - low > 1e-7) {
    const middle = (low + high) / 2;
    if (isRuledOut(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** A 95% interval for the mean difference over a number of pairs fixed beforehand (Bonett and Price, 2012). */
export function pairedInterval(counts: SignCounts): [number, number] {
  const size = pairCount(counts) + 2;
  const [up, down] = [(counts.up + 1) / size, (counts.down + 1) / size];
  const halfWidth = Z_95 * Math.sqrt((up + down - (up - down) ** 2) / size);
  return [Math.max(-1, up - down - halfWidth), Math.min(1, up - down + halfWidth)];
}
