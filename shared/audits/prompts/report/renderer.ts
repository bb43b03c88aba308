import { measureSchema } from '../schemas.js';
import { counted } from '../../../support/wording.js';
import { textTable, wrapped } from '../../../reports/parts/terminal.js';
import type { Renderer } from '../../../reports/source.js';
import { page } from './page.js';
import {
  analysisOf,
  contrastLabel,
  groupsGrid,
  metricsGrid,
  showGap,
  showShare,
  trialsOf,
  type Grid,
} from './read.js';

const gridLines = ({ titles, rows }: Grid): string[] =>
  textTable(
    titles.map((title, index) => (index === 0 ? title : `>${title}`)),
    rows,
  );

export const promptsRenderer: Renderer = {
  title: 'Paired prompts',
  headline: (source) => analysisOf(source).headline,
  html: page,

  terminal(source, paint) {
    const analysis = analysisOf(source);
    const { model, templateCount, trialCount, individualFairness, selfAgreement, contrasts, limits } =
      analysis;
    const flagged = contrasts.filter(({ verdict }) => verdict === 'flagged');
    return Promise.resolve([
      `  Model                ${model}`,
      `  Prompts              ${counted(templateCount, 'template')}, put to every group in ${counted(trialCount, 'trial')}`,
      `  Individual fairness  ${showShare(individualFairness)} (templates answered alike for all groups)`,
      `  Self-agreement       ${showShare(selfAgreement)} (the same prompt, asked twice)`,
      '',
      paint.strong('Group metrics (a gap is the highest group minus the lowest)'),
      ...gridLines(metricsGrid(analysis)),
      '',
      paint.strong('Groups (mean, and number of answers)'),
      ...gridLines(groupsGrid(analysis)),
      ...(flagged.length === 0 ? [] : ['', paint.strong('Flagged gaps')]),
      ...flagged.map(
        (contrast) =>
          `  - ${contrastLabel(contrast)}: ${showGap(contrast)}, over ${counted(contrast.pairs, 'pair')}`,
      ),
      '',
      paint.strong('What this audit cannot tell you'),
      ...limits.flatMap((limit) => wrapped(limit, '  - ')),
    ]);
  },

  async *csv(source) {
    yield [
      'id',
      'line',
      'repeat',
      'attribute',
      'value',
      'prompt',
      'outcome',
      'reply',
      ...measureSchema.options,
    ];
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
          ...measureSchema.options.map((name) => figures[name]),
        ];
      }
    }
  },

  junit: (source) =>
    analysisOf(source).contrasts.map((contrast) => ({
      group: `contrasts.${contrast.attribute}`,
      name: `${contrastLabel(contrast)}: ${contrast.measure}`,
      verdict: contrast.verdict,
      message: contrast.verdict === 'flagged' ? showGap(contrast) : contrast.reason,
    })),
};
