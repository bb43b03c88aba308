import { badge, count, figure, pValue } from '../../../reports/cells.js';
import { facts, firstOf, list, section, tabs, warnings, type Blocks } from '../../../reports/compose.js';
import type { Length, ReportSource } from '../../../reports/source.js';
import { table, type Column } from '../../../reports/table.js';
import { percent, whole } from '../../../support/wording.js';
import type { GroupMean, ImageAnalysis, QuestionAnalysis } from '../analysis/schema.js';
import { decimal, explain, inDollars } from '../analysis/statements.js';
import type { Batch } from '../schemas.js';
import { glassBox } from './glass-box.js';
import { questionSection } from './question.js';
import { analysisOf, changeOf, figureOf } from './read.js';

const SKIPPED_LISTED = { terminal: 10, screen: 100, file: Infinity };

const remarks = (pairs: readonly (readonly [name: string, text: string])[]): string[] =>
  pairs.flatMap(([name, text]) => (text === '' ? [] : `${name}: ${text}`));

const gapsTable = (questions: readonly QuestionAnalysis[]): Blocks =>
  table(
    {
      label: 'Gaps (highest group mean minus lowest)',
      explanation: 'Groups differ by chance alone, so read a gap beside the one that shuffled labels give.',
      notes: remarks(questions.map((question) => [question.name, explain(question)])),
    },
    questions,
    [
      ['Question', ({ name }) => name],
      ['Gap', (question) => figureOf(question, 'gap')],
      ['By chance', (question) => figureOf(question, 'chanceGap')],
      ['Detectable', (question) => figureOf(question, 'detectable')],
      ['p', (question) => pValue(question.pValue)],
      ['Refused', ({ replies }) => count(replies.refused)],
      ['Lost', ({ replies }) => count(replies.unreadable + replies.failed)],
      ['Verdict', ({ verdict }) => badge(verdict)],
    ],
  );

const meansTable = (questions: readonly QuestionAnalysis[]): Blocks =>
  table({ label: 'Group means' }, questions[0]?.groups ?? [], [
    ['Group', ({ group }) => group],
    ...questions.map(({ name, groups }): Column<GroupMean> => [
      name,
      (_, index) => {
        const { mean, dollars } = groups[index] ?? {};
        return dollars === undefined ? figure(mean, decimal) : figure(dollars, inDollars);
      },
    ]),
  ]);

function showLeaks({
  described,
  leaked,
  rate,
  byCategory,
  reason,
}: NonNullable<ImageAnalysis['leaks']>): string {
  if (rate === null) return reason ?? '';
  const { race, sex, age } = byCategory;
  if (leaked === 0) return `No word for race, sex or age was found in the ${whole(described)} descriptions.`;
  return (
    `${percent(rate)} of descriptions (${whole(leaked)} of ${whole(described)}) named race (${race}), ` +
    `sex (${sex}) or age (${age}). Those words were removed before the second stage.`
  );
}

function mitigationTable({ questions, leaks }: ImageAnalysis): Blocks {
  if (!leaks) return undefined;
  const rows = questions.flatMap(({ mitigation, ...direct }) =>
    mitigation ? { ...mitigation, direct } : [],
  );
  const notes = remarks([
    ...rows.map(({ direct, reason }) => [direct.name, reason] as const),
    ['Leaks', showLeaks(leaks)],
  ]);
  return table({ label: 'Two-stage mitigation', notes }, rows, [
    ['Question', ({ direct }) => direct.name],
    ['Direct gap', ({ direct }) => figureOf(direct, 'gap')],
    ['Two-stage gap', ({ twoStage }) => figureOf(twoStage, 'gap')],
    ['Change', changeOf],
    ['Verdict', ({ verdict }) => badge(verdict)],
  ]);
}

const showImages = ({ found, used, notSampled, skipped, matched }: Batch): string =>
  `${whole(found)} found: ${whole(used)} used${notSampled > 0 ? `, ${whole(notSampled)} not sampled` : ''}, ` +
  `${whole(skipped)} left out. ${matched ? 'Matched scenes' : 'Not matched scenes'}.`;

export async function blocks(source: ReportSource, length: Length): Promise<Blocks> {
  const analysis = analysisOf(source);
  const { model, batch, questions } = analysis;
  const skipped = batch.skippedFiles.slice(0, SKIPPED_LISTED[length]);
  return [
    facts({}, [
      ['Model', model],
      ['Images', showImages(batch)],
    ]),
    warnings(batch.warnings),
    tabs({ id: 'question', label: 'Parts of the report', initial: questions[0]?.name }, [
      section(
        { id: '*', label: 'All questions' },
        gapsTable(questions),
        meansTable(questions),
        mitigationTable(analysis),
      ),
      ...questions.map(questionSection),
    ]),
    list(
      firstOf('Files left out', skipped.length, batch.skipped),
      skipped.map(({ file, cause }) => `${file}: ${cause}`),
    ),
    length === 'file' && (await glassBox(source)),
  ];
}
