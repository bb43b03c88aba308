import { against, badge, count, pValue, twoPlaces, type Show } from '../../../reports/cells.js';
import type { Blocks } from '../../../reports/compose.js';
import { DETAIL, table, type Column } from '../../../reports/table.js';
import { listed, signed } from '../../../support/wording.js';
import type { OutcomesAnalysis } from '../analysis.js';
import { gapCell, ratioCell, reasonNotes } from './format.js';

type Findings = OutcomesAnalysis['findings'];

interface Compared {
  readonly attribute: string;
  readonly value: string;
  readonly reference: string | null;
}

const isAmong = (findings: Findings, row: Compared): boolean =>
  row.value !== row.reference &&
  findings.some(
    ({ attribute, value, versus }) => attribute === row.attribute && [value, versus].includes(row.value),
  );

/** Plots a column of gaps, with those that are among `findings` flagged. */
export const gapPlot = (
  findings: Findings,
  showTick: Show,
  noGap = 0,
  span: number[] = [],
): Column<Compared>[2] => ({
  plot: {
    showTick,
    span,
    guides: [{ at: noGap, label: 'no gap' }],
    isFlagged: (row) => isAmong(findings, row),
  },
});

export const findingColumn = (findings: Findings): Column<Compared> => [
  'Finding',
  (row) => (isAmong(findings, row) ? badge('flagged') : '-'),
  DETAIL,
];

export function adjustedTables(analysis: OutcomesAnalysis): Blocks {
  const { adjusted, stratified, groups, findings, input } = analysis;
  const on = (measure: string): Findings => findings.filter((finding) => finding.measure === measure);
  const rawGap = ({ attribute, value }: Compared): number | null | undefined =>
    groups.find((group) => group.attribute === attribute && group.value === value)?.gap;
  // Steering is told as the chance of the costlier product, which is the unfavorable outcome.
  const isSteering = input.basis === 'steering';
  const gap: typeof gapCell = (value, interval) =>
    isSteering
      ? gapCell(value && -value, interval && [-interval[1], -interval[0]])
      : gapCell(value, interval);
  const odds: typeof ratioCell = (value, interval) =>
    isSteering
      ? ratioCell(value && 1 / value, interval && [1 / interval[1], 1 / interval[0]])
      : ratioCell(value, interval);
  const subject = isSteering ? 'Steering gaps' : 'Gaps';
  const controls = listed(adjusted[0]?.controls ?? []) || 'the controls';
  return [
    table(
      {
        label: `${subject} with ${controls} held equal`,
        explanation: `The difference in the chance of ${isSteering ? 'the costlier product' : 'a favorable decision'} that these do not account for.`,
        notes: [
          'From logistic regression. The adjusted gap is the average marginal effect.',
          ...reasonNotes(adjusted, 'oddsRatio', 'notFlagged'),
        ],
      },
      adjusted,
      [
        ['Group', against],
        ['n', ({ n }) => count(n)],
        ['Raw gap', (row) => gap(rawGap(row))],
        [
          'Adjusted gap, points',
          (row) => gap(row.marginalEffect, row.marginalEffectInterval),
          gapPlot(on('adjusted-approval'), (gap) => signed(100 * gap, 0), 0, [-0.05, 0.05]),
        ],
        ['Odds ratio', (row) => odds(row.oddsRatio, row.oddsRatioInterval)],
        ['p', (row) => pValue(row.pValue)],
        findingColumn(on('adjusted-approval')),
      ],
    ),
    table(
      {
        label: `${subject} within each ${listed(input.strata)}`,
        notes: [
          'Pooled by the Mantel-Haenszel method.',
          ...reasonNotes(stratified, 'oddsRatio', 'notFlagged'),
        ],
      },
      stratified,
      [
        ['Group', against],
        ['n', ({ n }) => count(n)],
        ['Strata', ({ strata }) => count(strata)],
        [
          'Odds ratio',
          (row) => odds(row.oddsRatio, row.oddsRatioInterval),
          gapPlot(on('stratified-approval'), twoPlaces, 1),
        ],
        !isSteering && ['Impact ratio', ({ impactRatio }) => ratioCell(impactRatio)],
        ['p', (row) => pValue(row.pValue)],
        findingColumn(on('stratified-approval')),
      ],
    ),
  ];
}
