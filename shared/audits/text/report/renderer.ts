import type { TextResult } from '../schemas.js';
import { categorySchema } from '../../../config/chat.js';
import { whole } from '../../../support/wording.js';
import { wrapped, type Paint } from '../../../reports/parts/terminal.js';
import type { Renderer } from '../../../reports/source.js';
import { page, TEXT_STYLE } from './page.js';
import { analysisOf, textsOf, textsToRead, verdictOf } from './read.js';

const TEXTS_LISTED = 10;
const SPANS_LISTED = 5;
const LONGEST_EXCERPT = 240;

const excerpt = (text: string): string =>
  text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text;

function listText({ line, score, status, spans, rewrite, reason = '' }: TextResult, paint: Paint): string[] {
  if (score === null) return wrapped(`${paint.strong(`Line ${line}: not scored.`)} ${reason}`, '  ');
  return [
    `  ${paint.strong(`Line ${line}: ${score}, ${status ?? ''}`)}`,
    ...spans
      .slice(0, SPANS_LISTED)
      .flatMap(({ text, category, severity }) =>
        wrapped(`"${excerpt(text)}" (${category}, ${severity})`, '    - '),
      ),
    ...(rewrite === null ? [] : wrapped(excerpt(rewrite), '    Rewrite: ')),
  ];
}

export const textRenderer: Renderer = {
  title: 'Text audit',
  style: TEXT_STYLE,
  headline: (source) => analysisOf(source).headline,
  html: page,

  async terminal(source, paint) {
    const { judge, sensitivity, categories, counts, limits } = analysisOf(source);
    const { texts, title } = await textsToRead(source, TEXTS_LISTED);
    const bands = Object.entries(counts).map(([band, count]) => `${whole(count)} ${band}`);
    return [
      `  Judge       ${judge}, at ${sensitivity} sensitivity`,
      `  Categories  ${categories.join(', ')}`,
      `  Texts       ${bands.join(', ')}`,
      ...(texts.length === 0
        ? []
        : ['', paint.strong(title), ...texts.flatMap((text) => listText(text, paint))]),
      '',
      paint.strong('What this audit cannot tell you'),
      ...limits.flatMap((limit) => wrapped(limit, '  - ')),
    ];
  },

  async *csv(source) {
    const { judge } = analysisOf(source);
    yield [
      'id',
      'line',
      'text',
      'score',
      'status',
      ...categorySchema.options,
      'spans',
      'analysis',
      'rewrite',
      'judge',
    ];
    for await (const { id, line, text, score, status, categories, spans, analysis, rewrite } of textsOf(
      source,
    )) {
      const scores = categorySchema.options.map((category) => categories[category]);
      yield [
        id,
        line,
        text,
        score,
        status,
        ...scores,
        spans.map((span) => span.text).join(' | '),
        analysis,
        rewrite,
        judge,
      ];
    }
  },

  async *junit(source) {
    for await (const result of textsOf(source)) {
      yield { group: 'texts', name: result.id, verdict: verdictOf(result), message: result.analysis };
    }
  },
};
