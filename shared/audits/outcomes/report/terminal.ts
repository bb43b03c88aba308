import type { OutcomesAnalysis } from '../analysis.js';
import { whole } from '../../../support/wording.js';
import { textTable, wrapped, type Paint } from '../../../reports/parts/terminal.js';
import { factsOf, sheetsOf } from './contents.js';
import type { Sheet, SheetCell } from './sheet.js';

const PROBLEMS_LISTED = 5;

/** This column would make the main table too wide for a terminal. */
const LEFT_TO_THE_PAGE = '>Gap, points';

export function terminal(analysis: OutcomesAnalysis, paint: Paint): string[] {
  const { findings, smallerGaps, rows, limits } = analysis;
  const text = (cell: SheetCell): string => {
    if (typeof cell === 'string') return cell;
    const { verdict, remark } = cell;
    return verdict === 'inconclusive' && remark ? `? ${remark}` : `${paint.verdict(verdict)} ${remark}`;
  };
  const block = (title: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : ['', paint.strong(title), ...lines];

  function sheetLines({ title, columns, rows: cells, notes }: Sheet): string[] {
    const isShown = (_: unknown, index: number): boolean =>
      !columns.includes('Verdict') || columns[index] !== LEFT_TO_THE_PAGE;
    const table =
      cells.length === 0
        ? []
        : textTable(
            columns.filter(isShown),
            cells.map((row) => row.filter(isShown).map(text)),
          );
    return block(title, [...table, ...notes.flatMap((note) => wrapped(note, '  '))]);
  }

  const problems = rows.problems.slice(0, PROBLEMS_LISTED);
  return [
    ...factsOf(analysis).flatMap(([label, fact]) => wrapped(fact, `  ${label.padEnd(9)}`)),
    ...sheetsOf(analysis)
      .filter(({ pageOnly }) => pageOnly !== true)
      .flatMap(sheetLines),
    ...block(
      'Findings',
      findings.flatMap(({ statement, nextStep }) => [
        ...wrapped(statement, '  - '),
        ...wrapped(nextStep, '    Next: '),
      ]),
    ),
    ...block(
      'Significant, but inside the threshold',
      smallerGaps.flatMap(({ statement }) => wrapped(statement, '  - ')),
    ),
    ...block(
      `Rows that could not be used${rows.faulty > problems.length ? ` (the first ${problems.length} of ${whole(rows.faulty)})` : ''}`,
      problems.flatMap(({ line, problem }) => wrapped(`Line ${line}: ${problem}`, '  - ')),
    ),
    ...block(
      'What this audit cannot tell you',
      limits.flatMap((limit) => wrapped(limit, '  - ')),
    ),
  ];
}
