import { against, count, figure, pValue } from '../../../reports/cells.js';
import type { Blocks } from '../../../reports/compose.js';
import { DETAIL, table, type Column } from '../../../reports/table.js';
import { counted, listed, signed } from '../../../support/wording.js';
import type { Mean, OutcomesAnalysis } from '../analysis.js';
import type { Overpriced } from '../rows/schema.js';
import { findingColumn, gapPlot } from './controls.js';
import {
  amount,
  groupedBy,
  groupName,
  neverZero,
  priceCell,
  priceGaps,
  reasonNotes,
  writtenCell,
} from './format.js';

const LOANS_IN_TERMINAL = 5;

const findingsOn = (
  { findings }: OutcomesAnalysis,
  measure: string,
  column: string | undefined,
): OutcomesAnalysis['findings'] =>
  findings.filter((finding) => finding.measure === measure && finding.column === column);

export function meanTables(analysis: OutcomesAnalysis, measure: Mean['measure'], name: string): Blocks {
  const means = analysis.means.filter((mean) => mean.measure === measure && (mean.column ?? name) === name);
  const column = means[0]?.column;
  const { unit, cell } = priceGaps(analysis.thresholds, measure === 'price' ? column : undefined);
  const findings = findingsOn(analysis, measure, column);
  const isReference = ({ value, reference }: Mean): boolean => value === reference;
  return groupedBy(means, ({ attribute }) => attribute).map(([attribute, rows]) =>
    table(
      {
        label: `Mean ${name} by ${attribute}`,
        explanation: "A gap is the group's mean less the reference's, before any controls.",
        notes: reasonNotes(
          rows.filter((row) => !isReference(row)),
          'gap',
          'notFlagged',
        ),
      },
      rows,
      [
        ['Group', groupName],
        ['n', ({ n }) => count(n)],
        ['Mean', ({ mean }) => priceCell(mean)],
        [
          `Gap${unit}`,
          (it) => (isReference(it) ? { text: '', value: 0 } : cell(it.gap, it.gapInterval)),
          gapPlot(findings, amount),
        ],
        [
          'Standardized difference',
          (it) =>
            figure(
              it.standardizedDifference,
              (value) => neverZero(value, signed(value, 2)),
              it.standardizedDifferenceInterval,
            ),
        ],
        findingColumn(findings),
      ],
    ),
  );
}

function adjustedTable(analysis: OutcomesAnalysis, name: string): Blocks {
  const rows = analysis.adjustedPrice.filter(({ column = name }) => column === name);
  const { column, controls = [] } = rows[0] ?? {};
  const { unit, cell } = priceGaps(analysis.thresholds, column);
  const findings = findingsOn(analysis, 'adjusted-price', column);
  return table(
    {
      label: `Gaps in ${name} with ${listed(controls) || 'the controls'} held equal`,
      notes: [
        'From linear regression, on the loans that have a price.',
        ...reasonNotes(rows, 'gap', 'notFlagged'),
      ],
    },
    rows,
    [
      ['Group', against],
      ['n', ({ n }) => count(n)],
      [`Adjusted gap${unit}`, (row) => cell(row.gap, row.gapInterval), gapPlot(findings, amount)],
      ['p', (row) => pValue(row.pValue)],
      findingColumn(findings),
    ],
  );
}

function overpricedTable(list: Overpriced, { thresholds }: OutcomesAnalysis, isTerminal: boolean): Blocks {
  type Loan = Overpriced['loans'][number];
  const { column, n, attributes, by, controls, loans } = list;
  const { unit, cell } = priceGaps(thresholds, column);
  return table(
    {
      label: `Loans with ${column} furthest above what the controls predict`,
      notes: [
        `Among ${counted(n, 'loan')}. The prediction uses ${listed(controls)}, and no group. Some loans are always ` +
          'above it: read these files for the reason.',
      ],
    },
    isTerminal ? loans.slice(0, LOANS_IN_TERMINAL) : loans,
    [
      ['File', ({ id }) => id],
      ['Line', ({ line }) => count(line), DETAIL],
      [
        'Groups',
        ({ groups }) =>
          groups.map((value, at) => groupName({ attribute: attributes[at] ?? '', value })).join('; '),
      ],
      ...by.map((name, at): Column<Loan> => [name, ({ segments }) => segments[at] ?? '']),
      [column, ({ price }) => priceCell(price)],
      ['Predicted', ({ predicted }) => priceCell(predicted)],
      [`Excess${unit}`, ({ excess }) => cell(excess)],
      ...controls.map((name, at): Column<Loan> => [name, ({ values }) => writtenCell(values[at]), DETAIL]),
    ],
  );
}

/** For each price: its means, its adjusted gaps, and the loans to read. */
export function priceBlocks(analysis: OutcomesAnalysis, isTerminal: boolean): Blocks {
  const { input, overpriced = [] } = analysis;
  return (input.prices ?? (input.price === undefined ? [] : [input.price])).map((name) => [
    meanTables(analysis, 'price', name),
    adjustedTable(analysis, name),
    overpriced
      .filter(({ column }) => column === name)
      .map((list) => overpricedTable(list, analysis, isTerminal)),
  ]);
}
