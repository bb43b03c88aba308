import { listOf } from '../options.js';
import { priceUnitOf, type PriceUnit } from '../study/price-units.js';
import type { GroupingTally, GroupTally } from './schema.js';
import { emptyMoments, type Moments } from './sums.js';

/** A number whose mean is compared by group: one of the prices, or the score. */
export interface Gauge {
  readonly measure: 'price' | 'score';
  readonly column: string;
  of(group: GroupTally): Moments;
}

export const priceMoments = (
  { price, laterPrices }: Pick<GroupTally, 'price' | 'laterPrices'>,
  index: number,
): Moments | undefined => (index === 0 ? price : laterPrices?.[index - 1]);

/** Procedure 1 has `price` alone. */
export const gaugesOf = ({
  price,
  prices,
  score,
}: {
  price?: string;
  prices?: string[];
  score?: string;
}): Gauge[] => [
  ...listOf(prices ?? price).map((column, index): Gauge => ({
    ...{ measure: 'price', column },
    of: (group) => priceMoments(group, index) ?? emptyMoments(),
  })),
  ...listOf(score).map((column): Gauge => ({ measure: 'score', column, of: (group) => group.score })),
];

/** The root mean square, which says what scale the numbers are on even when they center on zero. */
export function scaleOf(gauge: Gauge, [first]: readonly GroupingTally[]): number {
  const all = first?.groups.map((group) => gauge.of(group)) ?? [];
  const squares = all.reduce((sum, { spread, weight, mean }) => sum + spread + weight * mean ** 2, 0);
  return Math.sqrt(squares / all.reduce((sum, { weight }) => sum + weight, 0)) || 0;
}

export const unitOf = (gauge: Gauge, groupings: readonly GroupingTally[]): PriceUnit =>
  priceUnitOf(gauge.column, scaleOf(gauge, groupings));
