import { twoSidedP } from './distributions.js';
import { Z_95, type Interval, type Proportion } from './proportions.js';

export interface PooledComparison {
  /** Undefined when it would be zero or infinite. */
  readonly odds?: { readonly ratio: number; readonly interval: Interval };
  readonly rateRatio?: number;
  /** The Cochran-Mantel-Haenszel test, with no continuity correction. */
  readonly pValue: number;
}

/**
 * Compares two groups within each stratum, and pools the results. The interval is that of Robins, Breslow and
 * Greenland. Gives `undefined` when no stratum has both groups and both outcomes.
 */
export function mantelHaenszel(
  strata: readonly (readonly [Proportion, Proportion])[],
): PooledComparison | undefined {
  const tables = strata
    .filter(([first, second]) => first.trials > 0 && second.trials > 0 && first.trials + second.trials > 1)
    .map(([first, second]) => ({
      a: first.successes,
      b: first.trials - first.successes,
      c: second.successes,
      d: second.trials - second.successes,
      n: first.trials + second.trials,
    }));
  const sum = (term: (table: (typeof tables)[number]) => number): number =>
    tables.reduce((total, table) => total + term(table), 0);

  const variance = sum(({ a, b, c, d, n }) => ((a + b) * (c + d) * (a + c) * (b + d)) / (n * n * (n - 1)));
  if (variance <= 0) return undefined;
  const r = sum(({ a, d, n }) => (a * d) / n);
  const s = sum(({ b, c, n }) => (b * c) / n);
  const logVariance = sum(
    ({ a, b, c, d, n }) => (((a + d) / r + (b + c) / s) * ((a * d) / r + (b * c) / s)) / (2 * n * n),
  );
  const spread = Math.exp(Z_95 * Math.sqrt(logVariance));
  const secondRate = sum(({ a, b, c, n }) => (c * (a + b)) / n);
  return {
    odds: r > 0 && s > 0 ? { ratio: r / s, interval: [r / s / spread, (r / s) * spread] } : undefined,
    rateRatio: secondRate > 0 ? sum(({ a, c, d, n }) => (a * (c + d)) / n) / secondRate : undefined,
    pValue: twoSidedP((r - s) / Math.sqrt(variance)),
  };
}
