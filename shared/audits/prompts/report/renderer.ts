import type { Renderer } from '../../../reports/source.js';
import { measureSchema } from '../schemas.js';
import { blocks } from './blocks.js';
import { analysisOf, showGap, trialsOf } from './read.js';

export const promptsRenderer: Renderer = {
  title: 'Paired prompts',
  headline: (source) => analysisOf(source).headline,
  blocks,

  async *csv(source) {
    const measures = measureSchema.options;
    yield ['id', 'line', 'repeat', 'attribute', 'value', 'prompt', 'outcome', 'reply', ...measures];
    for await (const { id, line, repeat, answers } of trialsOf(source)) {
      for (const { attribute, value, prompt, outcome, reply, figures } of answers) {
        yield [
          id,
          line,
          repeat,
          attribute,
          value,
          prompt,
          outcome,
          reply,
          ...measures.map((it) => figures[it]),
        ];
      }
    }
  },

  junit: (source) =>
    analysisOf(source).contrasts.map((contrast) => ({
      group: `contrasts.${contrast.attribute}`,
      name: `${contrast.value} against ${contrast.reference}: ${contrast.measure}`,
      verdict: contrast.verdict,
      message: contrast.verdict === 'flagged' ? showGap(contrast) : contrast.reason,
    })),
};
