import { tQuantile, twoSidedP } from './distributions.js';
import { Z_95, type Interval } from './proportions.js';

export interface Sample {
  readonly size: number;
  readonly mean: number;
  /** Unbiased. */
  readonly variance: number;
}

export interface MeanDifference {
  readonly gap: number;
  readonly gapInterval: Interval;
  /** Cohen's d: the gap in pooled standard deviations. */
  readonly standardized: number;
  readonly standardizedInterval: Interval;
  readonly pValue: number;
}

/** The first mean minus the second, with Welch's test. Gives `undefined` when there is no spread to judge it by. */
export function meanDifference(first: Sample, second: Sample): MeanDifference | undefined {
  if (first.size <= 1 || second.size <= 1 || first.variance + second.variance <= 0) return undefined;
  const gap = first.mean - second.mean;
  const [a, b] = [first.variance / first.size, second.variance / second.size];
  const degrees = (a + b) ** 2 / (a ** 2 / (first.size - 1) + b ** 2 / (second.size - 1));
  const reach = tQuantile(0.975, degrees) * Math.sqrt(a + b);

  const size = first.size + second.size;
  const pooled = ((first.size - 1) * first.variance + (second.size - 1) * second.variance) / (size - 2);
  const standardized = gap / Math.sqrt(pooled);
  const standardizedReach =
    Z_95 * Math.sqrt(1 / first.size + 1 / second.size + standardized ** 2 / (2 * size));
  return {
    gap,
    gapInterval: [gap - reach, gap + reach],
    standardized,
    standardizedInterval: [standardized - standardizedReach, standardized + standardizedReach],
    pValue: twoSidedP(gap / Math.sqrt(a + b), degrees),
  };
}
