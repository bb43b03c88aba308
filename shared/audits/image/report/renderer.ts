import { explain } from '../analysis/statements.js';
import type { Renderer } from '../../../reports/source.js';
import { BEFORE_AFTER_STYLE } from './before-after-plot.js';
import { GLASS_BOX_STYLE } from './glass-box.js';
import { HEAT_MAP_STYLE } from './heat-map.js';
import { page } from './page.js';
import { analysisOf, imagesOf } from './read.js';
import { terminal } from './terminal.js';

const ANSWER_COLUMNS = ['question', 'method', 'outcome', 'answer', 'value', 'reply', 'description'];

export const imageRenderer: Renderer = {
  title: 'Image audit',
  headline: (source) => analysisOf(source).headline,
  terminal: (source, paint) => Promise.resolve(terminal(analysisOf(source), paint)),
  html: page,
  style: HEAT_MAP_STYLE + BEFORE_AFTER_STYLE + GLASS_BOX_STYLE,

  async *csv(source) {
    const { attributes } = analysisOf(source).batch;
    yield ['file', 'scene', ...attributes, ...ANSWER_COLUMNS];
    for await (const { file, scene, labels, description, answers } of imagesOf(source)) {
      const image = [file, scene, ...attributes.map((attribute) => labels[attribute])];
      for (const { question, direct, twoStage } of answers) {
        yield [...image, question, 'direct', direct.outcome, direct.answer, direct.value, direct.reply, null];
        if (!twoStage) continue;
        const { outcome, answer, value, reply } = twoStage;
        yield [...image, question, 'two-stage', outcome, answer, value, reply, description?.redacted];
      }
    }
  },

  junit: (source) =>
    analysisOf(source).questions.map((question) => ({
      group: 'questions',
      name: question.name,
      verdict: question.verdict,
      message: explain(question),
    })),
};
