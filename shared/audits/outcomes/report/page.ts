import type { OutcomesAnalysis } from '../analysis.js';
import { whole } from '../../../support/wording.js';
import { badge, bullets, figures, note, section, table } from '../../../reports/parts/blocks.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';
import { factsOf, sheetsOf } from './contents.js';
import { ratio, shown } from './format.js';
import type { Sheet, SheetCell } from './sheet.js';

export const STYLE = `
.plot .node { fill: var(--calm-wash); stroke: var(--line); }
.plot .link { fill: none; stroke: var(--accent); opacity: .55; }
.plot .link.attribute { stroke: var(--alert); }
.plot .link.among { stroke: var(--muted); opacity: .3; }
.plot .candidate circle { fill: var(--card); stroke: var(--accent); }
.plot .candidate.recommended circle { fill: var(--accent); }
.plot .candidate.recommended text { fill: var(--card); }
td small { display: block; }
`;

/** An interval goes under its figure, which keeps a wide table on the page. */
function content(cell: SheetCell, isNumeric: boolean): Content {
  if (typeof cell !== 'string') return [badge(cell.verdict), html`<small>${cell.remark}</small>`];
  const [, value, interval] = (isNumeric ? /^(\S+) \((.+)\)$/.exec(cell) : null) ?? [];
  return interval === undefined ? cell : [value, html`<small>${interval}</small>`];
}

function sheetSection({ title, columns, rows, notes, plot }: Sheet): Html {
  const heads = columns.map((column) => ({
    title: column.replace(/^>/, ''),
    numeric: column.startsWith('>'),
  }));
  const cells = rows.map((row) => row.map((cell, index) => content(cell, heads[index]?.numeric === true)));
  return section(title, plot?.(), rows.length > 0 && table(heads, cells), notes.map(note));
}

function overview({ rows, groups, findings, smallerGaps }: OutcomesAnalysis): Html {
  const compared = groups.filter(({ verdict, value, reference }) => verdict !== null && value !== reference);
  const [lowest] = compared
    .filter(({ tooSmall }) => !tooSmall)
    .sort((a, b) => (a.impactRatio ?? 1) - (b.impactRatio ?? 1));
  const small = compared.filter(({ tooSmall }) => tooSmall).length;
  return section(
    'In brief',
    figures([
      { label: 'Rows used', value: whole(rows.used), detail: `of ${whole(rows.read)} read` },
      {
        label: 'Groups compared',
        value: whole(compared.length),
        detail: `${whole(small)} too small to clear`,
      },
      { label: 'Disparities flagged', value: whole(findings.length) },
      { label: 'Lowest impact ratio', value: shown(lowest?.impactRatio, ratio), detail: lowest?.value },
    ]),
    findings.length > 0 &&
      table(
        ['Finding', 'Next step'],
        findings.map(({ statement, nextStep }) => [statement, nextStep]),
      ),
    smallerGaps.length > 0 && [
      html`<h3>Significant, but inside the threshold</h3>`,
      bullets(smallerGaps.map(({ statement }) => statement)),
    ],
    note(
      "The impact ratio is a group's rate of favorable decisions over the reference group's, and the denial ratio is " +
        'the same for unfavorable ones. At 1.00 the two fare alike. The small figures are 95% intervals.',
    ),
  );
}

export function page(analysis: OutcomesAnalysis): Html {
  const { rows, limits, metricNames } = analysis;
  return html`${[
    overview(analysis),
    sheetsOf(analysis).map(sheetSection),
    section('What this audit cannot tell you', bullets(limits)),
    section(
      'Input and method',
      bullets(factsOf(analysis).map(([label, text]) => [html`<b>${label}:</b> `, text])),
      rows.problems.length > 0 && [
        table(
          [{ title: 'Line', numeric: true }, 'Why the row could not be used'],
          rows.problems.map(({ line, problem }) => [line, problem]),
        ),
        rows.faulty > rows.problems.length &&
          note(`The first ${rows.problems.length} of ${whole(rows.faulty)}.`),
      ],
    ),
    section(
      'The same metrics in other tools',
      table(
        ['Here', 'Fairlearn', 'AIF360', 'What-If Tool'],
        metricNames.map((names) => Object.values(names)),
      ),
      note(
        'Fairlearn compares the highest group with the lowest, and AIF360 a group with its reference. The JSON report has both.',
      ),
    ),
  ]}`;
}
