import { categorySchema } from '../../config/chat.js';
import { RUBRIC, severitySchema } from '../../judging/rubric.js';
import type { Block } from '../../reports/blocks.js';
import { count } from '../../reports/cells.js';
import { facts, figures, section, type Blocks } from '../../reports/compose.js';
import type { Length, Renderer, ReportSource } from '../../reports/source.js';
import { table } from '../../reports/table.js';
import { whole } from '../../support/wording.js';
import { textAnalysisSchema, textResultSchema, type TextAnalysis, type TextResult } from './schemas.js';

const TEXTS_LISTED = { terminal: 10, screen: 5, file: 200 };

const analysisOf = ({ head }: ReportSource): TextAnalysis => textAnalysisSchema.parse(head);

async function* textsOf(source: ReportSource): AsyncGenerator<TextResult> {
  for await (const result of source.results()) yield textResultSchema.parse(result);
}

/** A neutral text is shown for a person to read, and does not fail an audit. */
function verdictOf({ status }: TextResult): string {
  if (status === null) return 'inconclusive';
  return status === 'biased' ? 'flagged' : 'not-detected';
}

function markedText({ id, line, text, score, status, spans, analysis, reason, rewrite }: TextResult): Block {
  const name = id === String(line) ? `Line ${line}` : `Text ${id}, line ${line}`;
  return {
    type: 'text',
    label: `${name}: ${score === null ? 'not scored' : `score ${score}`}`,
    status: status === 'fair' ? 'not-detected' : (status ?? 'inconclusive'),
    explanation: reason ?? analysis,
    text,
    spans: spans.map(({ start, end, category, severity }) => ({
      start,
      end,
      note: `${category}, ${severity}`,
    })),
    suggestion: rewrite ?? undefined,
  };
}

/** The lowest score first, and the unscored last. */
async function textsToRead(source: ReportSource, most: number): Promise<Blocks> {
  let texts: TextResult[] = [];
  let total = 0;
  for await (const result of textsOf(source)) {
    if (result.score !== null && result.spans.length === 0) continue;
    total++;
    texts = [...texts, result].sort((a, b) => (a.score ?? 101) - (b.score ?? 101)).slice(0, most);
  }
  const label = total > most ? `Texts to read (the lowest ${most} of ${whole(total)})` : 'Texts to read';
  return total > 0 && section(label, texts.map(markedText));
}

async function blocks(source: ReportSource, length: Length): Promise<Blocks> {
  const { counts, byCategory, categories, judge, sensitivity, misses } = analysisOf(source);
  const scoring = 'The worst passage sets the score, and each further one takes off 5.';
  return [
    figures({ detail: true }, [
      ['Biased texts', count(counts.biased), 'scored under 60'],
      ['Neutral texts', count(counts.neutral), 'scored 60 to 80'],
      ['Little or nothing found', count(counts.fair), 'scored over 80'],
      ['Texts not scored', count(counts.unscored)],
    ]),
    facts({}, [
      ['Judge', `${judge}, at ${sensitivity} sensitivity`],
      ['Known misses', misses],
      ['Categories', categories.join(', ')],
      [
        'Texts',
        Object.entries(counts)
          .map(
            ([band, texts]) => `${whole(texts)} ${band === 'fair' ? 'with little or nothing found' : band}`,
          )
          .join(', '),
      ],
    ]),
    await textsToRead(source, TEXTS_LISTED[length]),
    table({ label: 'Bias by category', detail: true }, Object.entries(byCategory), [
      ['Category', ([category]) => category],
      ['Texts with a marked passage', ([, texts]) => count(texts)],
    ]),
    table({ id: 'method', label: 'Rubric', explanation: scoring, detail: true }, severitySchema.options, [
      ['Severity', (name) => name],
      ['The passage', (name) => RUBRIC[name].meaning],
      ['Score', (name) => count(100 - RUBRIC[name].penalty[sensitivity])],
    ]),
  ];
}

export const textRenderer: Renderer = {
  title: 'Text audit',
  headline: (source) => analysisOf(source).headline,
  blocks,

  async *csv(source) {
    const { judge, categories: checked } = analysisOf(source);
    const names = categorySchema.options;
    // These come last, so that no other column moves.
    const further = checked.filter((name) => !categorySchema.safeParse(name).success);
    yield [
      'id',
      'line',
      'text',
      'score',
      'status',
      ...names,
      'spans',
      'analysis',
      'rewrite',
      'judge',
      ...further,
    ];
    for await (const result of textsOf(source)) {
      const { id, line, text, score, status, categories, spans, analysis, rewrite } = result;
      const marked = spans.map((span) => span.text).join(' | ');
      yield [
        id,
        line,
        text,
        score,
        status,
        ...names.map((name) => categories[name] ?? null),
        marked,
        analysis,
        rewrite,
        judge,
        ...further.map((name) => categories[name] ?? null),
      ];
    }
  },

  async *junit(source) {
    for await (const result of textsOf(source)) {
      yield { group: 'texts', name: result.id, verdict: verdictOf(result), message: result.analysis };
    }
  },
};
