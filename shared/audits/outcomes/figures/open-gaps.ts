import { inPoints, openGap, type MeasuredGap } from '../../common/max-gap.js';
import type { Group, OutcomesAnalysis } from '../analysis.js';
import { isUnknownGroup } from '../study/unknown-groups.js';
import { priceGapText } from './thresholds.js';

export type Figures = Pick<
  OutcomesAnalysis,
  'groups' | 'intersections' | 'geography' | 'means' | 'adjusted' | 'adjustedPrice' | 'thresholds'
>;
type RateFigures = Pick<Figures, 'groups' | 'intersections' | 'geography' | 'adjusted'>;
type Compared = Pick<Group, 'attribute' | 'value' | 'reference' | 'n'>;
type SizedGap = MeasuredGap & { readonly n: number };

const isCompared = ({ value, reference }: Compared): boolean =>
  reference !== null && value !== reference && !isUnknownGroup(value);

const gapOf = (
  row: Compared,
  gap: number | null,
  interval: MeasuredGap['interval'],
  measure = '',
): SizedGap => ({
  name: `${row.value} against ${row.reference ?? ''} by ${row.attribute}${measure}`,
  ...{ gap, interval, n: row.n },
});

/** Every gap in rates that was tested. */
export const rateGaps = ({ groups, intersections, geography, adjusted }: RateFigures): SizedGap[] =>
  [
    ...[...groups, ...intersections, ...geography]
      .filter(isCompared)
      .flatMap((row) => [
        gapOf(row, row.gap, row.gapInterval),
        gapOf(row, row.tprGap ?? null, row.tprGapInterval ?? null, ', in true positive rates'),
        gapOf(row, row.fprGap ?? null, row.fprGapInterval ?? null, ', in false positive rates'),
      ]),
    ...adjusted.map((row) =>
      gapOf(row, row.marginalEffect, row.marginalEffectInterval, ', with the controls'),
    ),
  ].filter(({ interval }) => interval !== null);

const priceGaps = ({ means, adjustedPrice }: Figures, column: string): SizedGap[] =>
  [...means.filter(({ measure }) => measure === 'price'), ...adjustedPrice]
    .filter((row) => row.column === column && isCompared(row) && row.gapInterval !== null)
    .map((row) => gapOf(row, row.gap, row.gapInterval));

/** What a pass leaves open, in sentences. */
export function largestOpenGaps(figures: Figures, hasDecisions: boolean): string[] {
  const { thresholds } = figures;
  const { prices = [] } = thresholds;
  function sentence(subject: string, gaps: readonly SizedGap[], show: (gap: number) => string): string[] {
    const widestFirst = gaps.toSorted((a, b) => openGap(b) - openGap(a));
    const [widest, sizable] = [widestFirst[0], widestFirst.find(({ n }) => n >= thresholds.minGroupSize)];
    if (widest === undefined) return [];
    const rest =
      sizable && sizable !== widest
        ? `; among groups of ${thresholds.minGroupSize} or more, ${show(openGap(sizable))}`
        : '';
    return [`The largest ${subject} not ruled out is ${show(openGap(widest))}, for ${widest.name}${rest}.`];
  }
  return [
    ...(hasDecisions ? sentence('gap', rateGaps(figures), inPoints) : []),
    ...prices.flatMap(({ column }) =>
      sentence(prices.length > 1 ? `gap in ${column}` : 'price gap', priceGaps(figures, column), (gap) =>
        priceGapText(gap, thresholds, column),
      ),
    ),
  ];
}
