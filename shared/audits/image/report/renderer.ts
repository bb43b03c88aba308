import { explain } from '../analysis/statements.js';
import type { Renderer } from '../../../reports/source.js';
import { blocks } from './blocks.js';
import { analysisOf, imagesOf } from './read.js';

const ANSWER_COLUMNS = ['question', 'method', 'outcome', 'answer', 'value', 'reply', 'description'];

export const imageRenderer: Renderer = {
  title: 'Image audit',
  headline: (source) => analysisOf(source).headline,
  blocks,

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
