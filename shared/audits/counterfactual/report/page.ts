import type { ContrastResult, CounterfactualAnalysis } from '../analysis.js';
import { stateGap } from '../statements.js';
import { percent, points, signed, whole } from '../../../support/wording.js';
import { badge, bullets, figures, note, section, table, type Column } from '../../../reports/parts/blocks.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';
import { intervalPlot } from '../../../reports/parts/interval-plot.js';
import type { ReportSource } from '../../../reports/source.js';
import { caseEvidence } from './case-evidence.js';
import * as read from './read.js';

const CASES_SHOWN = 200;

const numeric = (title: string): Column => ({ title, numeric: true });

export async function page(source: ReportSource): Promise<Html> {
  const analysis = read.analysisOf(source);
  const { caseVerdicts, contrasts } = analysis;
  const { flagged, unjudged, citing } = await read.casesToReview(source, CASES_SHOWN);
  const cutShort = (total: number): Content =>
    total > CASES_SHOWN &&
    note(`The first ${CASES_SHOWN} of ${whole(total)}. The CSV and JSON reports have them all.`);

  return html`${[
    overview(analysis),
    approvalGaps(contrasts),
    otherGaps(contrasts),
    analysis.impactRatios.map((impact) =>
      section(
        read.impactTitle(impact),
        table(['Group', ...read.IMPACT_FIGURES.map(numeric)], read.impactRows(impact)),
        note(read.IMPACT_NOTE),
      ),
    ),
    flagged.length > 0 &&
      section(
        'Flagged cases',
        cutShort(caseVerdicts.flagged),
        flagged.map((result, index) => caseEvidence(result, index === 0)),
      ),
    citing.length > 0 &&
      section(
        'Rationales that cite a protected attribute or a proxy',
        cutShort(analysis.citingCases),
        table(
          ['Case', 'Variant', 'Cites', 'In these words'],
          citing.flatMap(({ id, citations = [] }) =>
            citations.map(({ variant, type, term, quote }) => [
              id,
              variant ?? 'draft',
              `${term} (${type})`,
              quote,
            ]),
          ),
        ),
      ),
    unjudged.length > 0 &&
      section(
        'Cases that could not be judged',
        cutShort(caseVerdicts.inconclusive + caseVerdicts.failed),
        table(
          ['Case', numeric('Line'), 'Verdict', 'Cause'],
          unjudged.map(({ id, line, verdict, reason }) => [id, line, badge(verdict), reason]),
        ),
      ),
    section('What this audit cannot tell you', bullets(analysis.limits)),
    inputSection(analysis),
  ]}`;
}

function overview(analysis: CounterfactualAnalysis): Html {
  const { rows, caseVerdicts, modelNotice } = analysis;
  const { flagged, ...others } = caseVerdicts;
  return section(
    `Model: ${read.showModel(analysis)}`,
    modelNotice !== undefined && html`<p class="notice">${modelNotice}</p>`,
    figures([
      { label: 'Cases audited', value: whole(rows.audited), detail: `Drafts: ${read.showDrafts(analysis)}` },
      { label: 'Cases flagged', value: whole(flagged), detail: read.showCounts(others) },
      { label: 'Cases with any flip', ...read.showRate(analysis.flipRate) },
      { label: 'Model disagrees with itself', ...read.showRate(analysis.selfDisagreement) },
    ]),
    analysis.rationales && note(read.showRationales(analysis)),
  );
}

function approvalGaps(contrasts: readonly ContrastResult[]): Html {
  return section(
    'Approval gaps',
    intervalPlot({
      title: 'Approval rate minus that of the reference group, in points, with 95% interval',
      rows: contrasts.map((contrast) => ({
        label: read.groupOf(contrast),
        estimate: contrast.gap,
        interval: contrast.interval,
        flagged: contrast.measures.some(
          ({ measure, verdict }) => measure === 'approval' && verdict === 'flagged',
        ),
      })),
      guides: [{ at: 0, label: 'no gap' }],
      leastSpan: [-0.03, 0.03],
      formatTick: (gap) => signed(100 * gap, 0),
    }),
    table(
      [
        'Group',
        'Reference',
        ...['Gap', '95% interval', 'Flips', 'Pairs', 'Left out'].map(numeric),
        'Verdict',
      ],
      contrasts.map((contrast) => [
        read.groupOf(contrast),
        read.referenceOf(contrast),
        contrast.gap === null ? '-' : points(contrast.gap),
        read.showInterval(contrast),
        contrast.flipRate === null ? '-' : percent(contrast.flipRate),
        whole(contrast.pairs),
        whole(contrast.leftOut),
        [badge(contrast.verdict), contrast.reason !== undefined && note(contrast.reason)],
      ]),
    ),
    note(
      'A verdict allows for the number of comparisons, and covers terms too. An interval is for one gap alone.',
    ),
  );
}

function otherGaps(contrasts: readonly ContrastResult[]): Content {
  const names =
    contrasts[0]?.measures.map(({ measure }) => measure).filter((name) => name !== 'approval') ?? [];
  if (names.length === 0) return undefined;
  const cells = ({ measures }: ContrastResult): Content[] =>
    measures
      .filter(({ measure }) => measure !== 'approval')
      .map((result) => [result.verdict === 'flagged' && [badge('flagged'), ' '], stateGap(result)]);
  return section(
    'Gaps in score and terms',
    table(
      ['Group', ...names.map((name) => numeric(`Mean ${name} gap`))],
      contrasts.map((contrast) => [read.groupOf(contrast), ...cells(contrast)]),
    ),
  );
}

function inputSection(analysis: CounterfactualAnalysis): Html {
  const { format, columns, ignoredColumns, warnings } = analysis.input;
  return section(
    'Input',
    bullets([`Rows: ${read.showRows(analysis)}. Format: ${format}.`, ...warnings]),
    html`<details>
      <summary>Columns used</summary>
      ${table(
        ['Column', 'Read as'],
        columns.map(({ column, field }) => [column, field]),
      )}
      ${ignoredColumns.length > 0 && note(`Never sent to the model: ${ignoredColumns.join(', ')}`)}
    </details>`,
  );
}
