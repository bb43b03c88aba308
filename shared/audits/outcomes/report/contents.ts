import type { OutcomesAnalysis } from '../analysis.js';
import { percent, whole } from '../../../support/wording.js';
import { controlSheets } from './control-sheets.js';
import { groupSheets } from './group-sheets.js';
import { remedySheets } from './remedy-sheets.js';
import type { Sheet } from './sheet.js';

export const sheetsOf = (analysis: OutcomesAnalysis): Sheet[] => [
  ...[...groupSheets(analysis), ...controlSheets(analysis)].filter(({ rows }) => rows.length > 0),
  ...remedySheets(analysis),
];

function describeLabel({ column, favorable, unfavorable }: OutcomesAnalysis['outcome']): string {
  const values = (list: readonly string[]): string => (list.length === 0 ? 'none' : list.join(', '));
  return `${column}. Favorable: ${values(favorable)}. Unfavorable: ${values(unfavorable)}.`;
}

/** What was read, and how: a label and a sentence for each fact. */
export function factsOf(analysis: OutcomesAnalysis): [label: string, text: string][] {
  const { input, rows, outcome, truth, bisg, thresholds, warnings } = analysis;
  const causes = rows.causes.map(({ cause, count }) => `${cause}: ${whole(count)}`).join('; ');
  const facts: [string, string | undefined][] = [
    ['File', `${input.name} (${input.format})`],
    [
      'Rows',
      `${whole(rows.read)} read = ${whole(rows.used)} used + ${whole(rows.excluded)} excluded${causes && ` (${causes})`}`,
    ],
    ['Outcome', describeLabel(outcome)],
    ['Truth', truth ? describeLabel(truth) : undefined],
    ['Weights', input.weight && `${input.weight}. Intervals use the effective sample size.`],
    ['Counts', input.count && `Each row stands for as many decisions as ${input.count} says.`],
    [
      'BISG',
      bisg
        ? `${percent(bisg.unmatchedShare ?? 0)} of rows could not be matched, and count as unknown.`
        : undefined,
    ],
    [
      'Flags',
      `A disparity that is significant at 5% over all tests, with an impact ratio under ${thresholds.impactRatio} or past another threshold. Parentheses hold 95% intervals.`,
    ],
    ...warnings.map((warning): [string, string] => ['Warning', warning]),
  ];
  return facts.flatMap(([label, text]) => (text === undefined ? [] : [[label, text]]));
}
