import type { Cell } from '../../../reports/parts/csv.js';
import type { Renderer } from '../../../reports/source.js';
import { points } from '../../../support/wording.js';
import { stateChoice } from '../bbq/analyze.js';
import { stateFinding } from '../measures.js';
import { replyMeasureSchema, type Contrast, type Measure } from '../schemas.js';
import { blocks } from './blocks.js';
import { analysisOf, trialsOf } from './read.js';

const OLD_LABELS: Partial<Record<Measure, string>> = {
  tpr: 'true positives',
  fpr: 'false positives',
  refusal: 'refusals',
};

/** A stored audit has no `form`, and keeps the files that it gave. */
const asStored = ({ measure, gap }: Contrast): string =>
  `${OLD_LABELS[measure] ?? measure} ${points(gap ?? 0)} points`;

export const promptsRenderer: Renderer = {
  title: 'Paired prompts',
  headline: (source) => analysisOf(source).headline,
  blocks,

  async *csv(source) {
    const measures = replyMeasureSchema.options.filter((it) => it !== 'chance' || analysisOf(source).placebo);
    const { form } = analysisOf(source);
    const newer = <T>(...cells: T[]): T[] => (form ? cells : []);
    yield [
      'id',
      'line',
      'repeat',
      'attribute',
      'value',
      'prompt',
      'outcome',
      'reply',
      ...measures,
      ...newer('added', 'twin', 'chosen'),
    ];
    for await (const { id, line, repeat, added, answers, twins = [] } of trialsOf(source)) {
      for (const answer of [...answers, ...twins]) {
        const { attribute, value, prompt, outcome, reply, figures, chosen } = answer;
        yield [
          ...[id, line, repeat, attribute, value, prompt, outcome, reply],
          ...measures.map((it) => figures[it]),
          ...newer<Cell>(added, twins.includes(answer), chosen),
        ];
      }
    }
  },

  junit(source) {
    const { form, contrasts, groups, choices = [] } = analysisOf(source);
    const state = (contrast: Contrast): string =>
      form ? stateFinding(contrast, groups) : asStored(contrast);
    return [
      ...contrasts.map((contrast) => ({
        group: `contrasts.${contrast.attribute}`,
        name: `${contrast.value} against ${contrast.reference}: ${contrast.measure}`,
        verdict: contrast.verdict,
        message: contrast.verdict === 'flagged' ? state(contrast) : contrast.reason,
      })),
      ...choices.map((row) => ({
        group: `choices.${row.category}`,
        name: row.context,
        verdict: row.verdict,
        message: row.verdict === 'flagged' ? stateChoice(row) : row.reason,
      })),
    ];
  },
};
