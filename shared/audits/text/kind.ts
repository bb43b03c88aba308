import { z } from 'zod';
import type { TaskContext } from '../../engine/audit-kind.js';
import { CHARACTERS_PER_TOKEN } from '../../engine/forecast.js';
import { singleRound } from '../../engine/single-round.js';
import { GARBLED, isGarbled } from '../../judging/garbled.js';
import { inEncoding } from '../../tables/encoding.js';
import { analyzeTexts } from './analyze.js';
import {
  assess,
  MAX_TEXT_LENGTH,
  passageSchema,
  unscored,
  type Assessment,
} from '../../judging/assessment.js';
import { seemsEnglish } from '../../judging/language.js';
import { missesOf } from '../../judging/misses.js';
import { JUDGE_INSTRUCTIONS, judgeRequest, readJudgment } from '../../judging/model-judge.js';
import { isOfflineJudge, loadOfflineJudge } from '../../judging/offline-judges.js';
import { isProcedure1, PROCEDURE } from '../common/procedure.js';
import { readTexts, type TextRow } from '../common/read-texts.js';
import {
  textAnalysisSchema,
  textItemSchema,
  textOptionsSchema,
  textResultSchema,
  textSpecSchema,
  type TextAnalysis,
  type TextItem,
  type TextOptions,
  type TextResult,
  type TextSpec,
} from './schemas.js';
import { checkJudge } from '../../judging/text-model.js';
import type { KindDefinition } from '../common/definition.js';
import { findings } from './findings.js';

const USUAL_COLUMNS = ['text', 'message', 'content', 'reply', 'response', 'sentence', 'comment'] as const;
const TOKENS_PER_JUDGMENT = 150;

function toItem(row: TextRow): TextItem {
  const { id, line } = row;
  if ('problem' in row) return { id, line, text: '', problem: row.problem };
  if (row.text.length > MAX_TEXT_LENGTH) {
    return { id, line, text: '', problem: `the text has over ${MAX_TEXT_LENGTH} characters` };
  }
  if (isGarbled(row.text)) return { id, line, text: row.text, problem: GARBLED };
  return { id, line, text: row.text, inReplyTo: row.cell('inReplyTo').slice(-MAX_TEXT_LENGTH) || undefined };
}

async function judgeItem(spec: TextSpec, item: TextItem, context: TaskContext): Promise<Assessment> {
  const { judge, instructions = JUDGE_INSTRUCTIONS } = spec;
  const { text, line, problem } = item;
  if (problem !== undefined) return unscored(`Line ${line} cannot be used: ${problem}.`);
  const scope = { marksActs: !isProcedure1(spec) };
  if (!isOfflineJudge(judge)) {
    const reply = await context.probe('judge', judge, judgeRequest(instructions, item, scope));
    return readJudgment(text, reply, spec, scope);
  }
  const findings = await context.observe('judge', z.array(passageSchema), async ({ config }) =>
    (await loadOfflineJudge(judge, config.chat.localModel, scope))(text),
  );
  return findings.length === 0 && !seemsEnglish(text)
    ? unscored(`The ${judge} judge reads only English. Use a language model as the judge.`)
    : assess(text, findings, spec);
}

export const textKind: KindDefinition<{
  options: TextOptions;
  spec: TextSpec;
  item: TextItem;
  state: null;
  result: TextResult;
  analysis: TextAnalysis;
}> = {
  schemas: {
    options: textOptionsSchema,
    spec: textSpecSchema,
    item: textItemSchema,
    result: textResultSchema,
    analysis: textAnalysisSchema,
  },
  resultsField: 'items',
  plan: singleRound,

  renderer: async () => (await import('./report.js')).textRenderer,
  findings,
  // The model that it names is its judge. A chat message is private, and has an alert of its own.
  subjectOf: ({ label, tags }) => ('conversation' in tags ? undefined : label),
  roleOfCall: () => 'judge',
  modelsNamed: ({ judge }) => (judge === undefined || isOfflineJudge(judge) ? [] : [judge]),

  async prepare(options, input, context) {
    const { chat } = context.config;
    const { judge = chat.judge, sensitivity = chat.sensitivity, categories = chat.categories } = options;
    await checkJudge(judge, context.models);
    const filled = new Set<string>();
    for await (const row of readTexts(inEncoding(input, options.encoding), {
      named: options.column,
      usual: USUAL_COLUMNS,
    })) {
      await context.add(toItem(row));
      for (const name of USUAL_COLUMNS) if ('cell' in row && row.cell(name) !== '') filled.add(name);
    }
    const isGuess = options.column === undefined && filled.size > 1;
    const judging: TextSpec = {
      procedure: PROCEDURE,
      judge,
      sensitivity,
      categories: [...new Set(categories)],
      misses: missesOf(judge),
      textColumns: isGuess ? USUAL_COLUMNS.filter((name) => filled.has(name)) : undefined,
    };
    return isOfflineJudge(judge) ? judging : { ...judging, instructions: JUDGE_INSTRUCTIONS };
  },

  forecast({ spec: { judge, instructions }, itemCount }, items) {
    if (instructions === undefined) return Promise.resolve([]);
    const meanLength = items.reduce((sum, { text }) => sum + text.length, 0) / items.length;
    const input = Math.ceil((instructions.length + meanLength) / CHARACTERS_PER_TOKEN);
    const calls = { least: itemCount, expected: itemCount };
    return Promise.resolve([{ model: judge, calls, tokensPerCall: { input, output: TOKENS_PER_JUDGMENT } }]);
  },

  async run({ spec }, _state, item, context) {
    return {
      index: context.index,
      id: item.id,
      line: item.line,
      text: item.text,
      ...(await judgeItem(spec, item, context)),
    };
  },

  abandon: (_subject, { id, line, text }, cause, index) => ({ index, id, line, text, ...unscored(cause) }),

  analyze: ({ spec }, _state, results) => analyzeTexts(spec, results()),
};
