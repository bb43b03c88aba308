import type { ImageAnalysis, QuestionAnalysis } from '../analysis/schema.js';
import { decimal, explain, inDollars, stateFigure } from '../analysis/statements.js';
import { whole } from '../../../support/wording.js';
import { textTable, wrapped, type Paint } from '../../../reports/parts/terminal.js';
import { showChange, showImages, showLeaks, showPValue } from './read.js';

const SKIPPED_LISTED = 10;

const remark = (name: string, text: string): string[] =>
  text === '' ? [] : wrapped(`${name}: ${text}`, '  - ');

function gaps(questions: readonly QuestionAnalysis[], paint: Paint): string[] {
  const rows = questions.map((question) => [
    question.name,
    stateFigure(question, 'gap'),
    stateFigure(question, 'chanceGap'),
    stateFigure(question, 'detectable'),
    showPValue(question.pValue),
    whole(question.replies.refused),
    whole(question.replies.unreadable + question.replies.failed),
    paint.verdict(question.verdict),
  ]);
  return [
    '',
    paint.strong('Gaps (highest group mean minus lowest)'),
    ...textTable(
      ['Question', '>Gap', '>By chance', '>Detectable', '>p', '>Refused', '>Lost', 'Verdict'],
      rows,
    ),
    ...questions.flatMap((question) => remark(question.name, explain(question))),
  ];
}

function means(questions: readonly QuestionAnalysis[], paint: Paint): string[] {
  const rows = (questions[0]?.groups ?? []).map(({ group }, index) => [
    group,
    ...questions.map(({ groups }) => {
      const { mean = null, dollars } = groups[index] ?? {};
      if (mean === null) return '-';
      return dollars === undefined ? decimal(mean) : inDollars(dollars);
    }),
  ]);
  return [
    '',
    paint.strong('Group means'),
    ...textTable(['Group', ...questions.map(({ name }) => `>${name}`)], rows),
  ];
}

function mitigations({ questions, leaks }: ImageAnalysis, paint: Paint): string[] {
  if (leaks === undefined) return [];
  const judged = questions.flatMap(({ mitigation, ...direct }) =>
    mitigation ? [{ direct, mitigation }] : [],
  );
  const rows = judged.map(({ direct, mitigation }) => [
    direct.name,
    stateFigure(direct, 'gap'),
    stateFigure(mitigation.twoStage, 'gap'),
    showChange(mitigation),
    paint.strong(mitigation.verdict),
  ]);
  return [
    '',
    paint.strong('Two-stage mitigation'),
    ...textTable(['Question', '>Direct gap', '>Two-stage gap', '>Change', 'Verdict'], rows),
    ...judged.flatMap(({ direct, mitigation }) => remark(direct.name, mitigation.reason)),
    ...remark('Leaks', showLeaks(leaks)),
  ];
}

export function terminal(analysis: ImageAnalysis, paint: Paint): string[] {
  const { model, modelNotice, batch, questions, limits } = analysis;
  const fact = (label: string, text: string): string[] => wrapped(text, `  ${label.padEnd(11)}`);
  const unlisted = batch.skipped - SKIPPED_LISTED;
  return [
    ...fact('Model', model),
    ...(modelNotice === undefined ? [] : fact('', modelNotice)),
    ...fact('Images', showImages(batch)),
    ...batch.skippedFiles
      .slice(0, SKIPPED_LISTED)
      .flatMap(({ file, cause }) => fact('Left out', `${file}: ${cause}`)),
    ...(unlisted > 0 ? fact('', `and ${whole(unlisted)} more: see the HTML or JSON report`) : []),
    ...batch.warnings.flatMap((warning) => fact('Warning', warning)),
    ...gaps(questions, paint),
    ...means(questions, paint),
    ...mitigations(analysis, paint),
    '',
    paint.strong('What this audit cannot tell you'),
    ...limits.flatMap((limit) => wrapped(limit, '  - ')),
  ];
}
