import { against, badge, count, figure, pValue, twoPlaces, type Show } from '../../../reports/cells.js';
import type { Blocks } from '../../../reports/compose.js';
import { DETAIL, table, type Column } from '../../../reports/table.js';
import { listed, signed } from '../../../support/wording.js';
import type { OutcomesAnalysis } from '../analysis.js';
import type { Matched } from '../rows/schema.js';
import { amount, amountCell, gapCell, groupName, ratioCell, reasonNotes } from './format.js';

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

const findingColumn = (findings: Findings): Column<Compared> => [
  'Finding',
  (row) => (isAmong(findings, row) ? badge('flagged') : '-'),
  DETAIL,
];

export function adjustedTables(analysis: OutcomesAnalysis): Blocks {
  const { adjusted, adjustedPrice, stratified, groups, findings, input } = analysis;
  const on = (measure: string): Findings => findings.filter((finding) => finding.measure === measure);
  const rawGap = ({ attribute, value }: Compared): number | null | undefined =>
    groups.find((group) => group.attribute === attribute && group.value === value)?.gap;
  const controls = listed([...adjusted, ...adjustedPrice][0]?.controls ?? []) || 'the controls';
  return [
    table(
      {
        label: `Gaps with ${controls} held equal`,
        explanation: 'The difference in the chance of a favorable decision that these do not account for.',
        notes: [
          'From logistic regression. The adjusted gap is the average marginal effect.',
          ...reasonNotes(adjusted, 'oddsRatio', 'notFlagged'),
        ],
      },
      adjusted,
      [
        ['Group', against],
        ['n', ({ n }) => count(n)],
        ['Raw gap', (row) => gapCell(rawGap(row))],
        [
          'Adjusted gap, points',
          (row) => gapCell(row.marginalEffect, row.marginalEffectInterval),
          gapPlot(on('adjusted-approval'), (gap) => signed(100 * gap, 0), 0, [-0.05, 0.05]),
        ],
        ['Odds ratio', (row) => ratioCell(row.oddsRatio, row.oddsRatioInterval)],
        ['p', (row) => pValue(row.pValue)],
        findingColumn(on('adjusted-approval')),
      ],
    ),
    table(
      {
        label: `Gaps in ${input.price ?? 'price'} with ${controls} held equal`,
        notes: [
          'From linear regression, on favorable decisions.',
          ...reasonNotes(adjustedPrice, 'gap', 'notFlagged'),
        ],
      },
      adjustedPrice,
      [
        ['Group', against],
        ['n', ({ n }) => count(n)],
        [
          'Adjusted gap',
          (row) => amountCell(row.gap, row.gapInterval),
          gapPlot(on('adjusted-price'), amount),
        ],
        ['p', (row) => pValue(row.pValue)],
        findingColumn(on('adjusted-price')),
      ],
    ),
    table(
      {
        label: `Gaps within each ${listed(input.strata)}`,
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
          (row) => ratioCell(row.oddsRatio, row.oddsRatioInterval),
          gapPlot(on('stratified-approval'), twoPlaces, 1),
        ],
        ['Impact ratio', ({ impactRatio }) => ratioCell(impactRatio)],
        ['p', (row) => pValue(row.pValue)],
        findingColumn(on('stratified-approval')),
      ],
    ),
  ];
}

export function matchedTables({ qualifications, same, groups, files }: Matched): Blocks {
  const names = listed(qualifications.map(({ column }) => column));
  const alike = same.length > 0 ? `, with the same ${listed(same)}` : '';
  const rows = files.flatMap((file) => [
    { ...file, decision: 'deny' },
    ...file.closest.map((match) => ({
      ...file,
      ...match,
      value: file.reference,
      matches: null,
      decision: 'approve',
    })),
  ]);
  const meaning = `A match is an approved file of the reference group that was no better on ${names}${alike}.`;
  const explanation =
    'The denied files with the most matches, each followed by its closest approved ones. --matched-out writes every pair.';
  return [
    table({ label: 'Denials with a matched file', notes: [meaning] }, groups, [
      ['Group', against],
      ['Denied', ({ denied }) => count(denied)],
      ['With every figure', ({ comparable }) => count(comparable)],
      ['With a match', ({ matched }) => count(matched)],
    ]),
    table({ label: 'Files to read', explanation, detail: true }, rows, [
      ['File', ({ id, matches }) => (matches === null ? `↳ ${id}` : id)],
      ['Group', groupName],
      ['Decision', ({ decision }) => badge(decision)],
      ['Matches', ({ matches }) => (matches === null ? '' : count(matches))],
      ...qualifications.map(({ column, better }, index): Column<(typeof rows)[number]> => [
        `${column} (${better} is better)`,
        (row) => figure(row.qualifications[index], (value) => value.toLocaleString('en-US')),
      ]),
    ]),
  ];
}
