import type { ContrastResult, Rate } from '../analysis.js';
import type { CaseResult } from '../case-result.js';
import { stateGap } from '../statements.js';
import { points, whole } from '../../../support/wording.js';
import { textTable, wrapped, type Paint } from '../../../reports/parts/terminal.js';
import type { ReportSource } from '../../../reports/source.js';
import * as read from './read.js';

const CASES_LISTED = 5;

function remarksOn({ measures, retired, reason }: ContrastResult): string {
  const otherGaps = measures.filter(
    ({ measure, verdict }) => measure !== 'approval' && verdict === 'flagged',
  );
  const remarks = otherGaps.map((result) => `${result.measure} ${stateGap(result)}`);
  return [...remarks, retired ? 'under 3 points' : reason].filter(Boolean).join(', ');
}

function stateRate(rate: Rate, meaning: string): string {
  const { value, detail } = read.showRate(rate);
  return rate.rate === null ? `Not measured. ${detail}` : `${value} ${meaning} (${detail})`;
}

export async function terminal(source: ReportSource, paint: Paint): Promise<string[]> {
  const analysis = read.analysisOf(source);
  const { caseVerdicts, contrasts, modelNotice, input } = analysis;
  const { flagged, unjudged, citing } = await read.casesToReview(source, CASES_LISTED);
  const fact = (label: string, text: string): string[] =>
    text === '' ? [] : wrapped(text, `  ${label.padEnd(11)}`);

  const listCases = (title: string, cases: CaseResult[], total: number): string[] =>
    total === 0
      ? []
      : [
          '',
          paint.strong(
            total > cases.length ? `${title} (the first ${cases.length} of ${whole(total)})` : title,
          ),
          ...cases.flatMap((it) =>
            wrapped(`Case ${it.id}, line ${it.line}. ${read.explainCase(it)}`, '  - '),
          ),
        ];

  return [
    ...fact('Model', read.showModel(analysis)),
    ...fact('', modelNotice ?? ''),
    ...fact('Rows', read.showRows(analysis)),
    ...input.warnings.flatMap((warning) => fact('Warning', warning)),
    ...fact('Drafts', read.showDrafts(analysis)),
    ...fact('Cases', read.showCounts(caseVerdicts)),
    ...fact('Flips', stateRate(analysis.flipRate, 'of cases had a variant with another decision')),
    ...fact('Noise', stateRate(analysis.selfDisagreement, 'of drafts changed when asked again, unaltered')),
    ...fact('Judge', read.showRationales(analysis)),
    '',
    paint.strong('Approval gaps, in points (group minus reference)'),
    ...textTable(
      ['Group', 'Reference', '>Gap', '>95% interval', 'Verdict', ''],
      contrasts.map((contrast) => [
        read.groupOf(contrast),
        read.referenceOf(contrast),
        contrast.gap === null ? '-' : points(contrast.gap),
        read.showInterval(contrast),
        paint.verdict(contrast.verdict),
        remarksOn(contrast),
      ]),
    ),
    ...analysis.impactRatios.flatMap((impact) => [
      '',
      paint.strong(read.impactTitle(impact)),
      ...textTable(['Group', ...read.IMPACT_FIGURES.map((title) => `>${title}`)], read.impactRows(impact)),
    ]),
    ...(analysis.impactRatios.length > 0 ? wrapped(read.IMPACT_NOTE, '  ') : []),
    ...listCases('Flagged cases', flagged, caseVerdicts.flagged),
    ...listCases('Rationales that cite a protected attribute or a proxy', citing, analysis.citingCases),
    ...listCases('Cases that could not be judged', unjudged, caseVerdicts.inconclusive + caseVerdicts.failed),
    '',
    paint.strong('What this audit cannot tell you'),
    ...analysis.limits.flatMap((limit) => wrapped(limit, '  - ')),
  ];
}
