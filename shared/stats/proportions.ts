import { normalQuantile } from './distributions.js';

export type Interval = [low: number, high: number];

/** Neither number need be whole: weighted data has an effective size. */
export interface Proportion {
  readonly successes: number;
  readonly trials: number;
}

export const Z_95 = normalQuantile(0.975);

export const rateOf = ({ successes, trials }: Proportion): number => successes / trials;

export function wilsonInterval(proportion: Proportion, z = Z_95): Interval {
  const { trials } = proportion;
  const rate = rateOf(proportion);
  const shrink = (z * z) / trials;
  const center = (rate + shrink / 2) / (1 + shrink);
  const reach = Math.sqrt(shrink * (rate * (1 - rate) + shrink / 4)) / (1 + shrink);
  return [rate <= 0 ? 0 : center - reach, rate >= 1 ? 1 : center + reach];
}

/** Newcombe's 95% interval for the first rate minus the second. */
export function newcombeInterval(first: Proportion, second: Proportion): Interval {
  const [p, q] = [rateOf(first), rateOf(second)];
  const [[pLow, pHigh], [qLow, qHigh]] = [wilsonInterval(first), wilsonInterval(second)];
  return [p - q - Math.hypot(p - pLow, qHigh - q), p - q + Math.hypot(pHigh - p, q - qLow)];
}

/** The 95% interval for the first rate over the second, which is above zero. It extends Newcombe's (MOVER). */
export function ratioInterval(first: Proportion, second: Proportion): Interval {
  const [p, q] = [rateOf(first), rateOf(second)];
  const [[pLow, pHigh], [qLow, qHigh]] = [wilsonInterval(first), wilsonInterval(second)];
  const fold = (rate: number, limit: number): number => limit * (2 * rate - limit);
  const root = (pLimit: number, qLimit: number): number =>
    p * q + Math.sqrt(Math.max(0, (p * q) ** 2 - fold(p, pLimit) * fold(q, qLimit)));
  return [p === 0 ? 0 : fold(p, pLow) / root(pLow, qHigh), root(pHigh, qLow) / fold(q, qLow)];
}
