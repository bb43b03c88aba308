import { badge, count, figure } from '../../../../reports/cells.js';
import { list, type Blocks } from '../../../../reports/compose.js';
import type { Renderer, ReportSource } from '../../../../reports/source.js';
import { table } from '../../../../reports/table.js';
import { counted, listed, percent, points } from '../../../../support/wording.js';
import { groupName } from '../../group-name.js';
import { contrastName } from '../gaps.js';
import { modelComparisonSchema, type ModelComparison } from './schema.js';

const EXPLANATION =
  "A gap is a model's approval of the group minus its approval of the reference, in points. A model that is only " +
  'stricter approves less, and has the same gaps. Each audit has its own report, with its cases and its limits.';

const comparisonOf = ({ head }: ReportSource): ModelComparison => modelComparisonSchema.parse(head);

function blocks(source: ReportSource): Blocks {
  const { models, differences } = comparisonOf(source);
  return [
    table({ label: 'Each model' }, models, [
      ['Model', ({ model }) => model],
      ['Approves', ({ approvalRate }) => figure(approvalRate, percent)],
      ['Audit', ({ auditId }) => auditId],
      ['Verdict', ({ verdict }) => badge(verdict)],
    ]),
    list(
      {},
      models.map(({ model, headline }) => `${model}: ${headline}`),
    ),
    table({ label: 'Responses to each attribute', notes: [EXPLANATION] }, differences, [
      ['Models', (it) => it.models.join(' / ')],
      ['Group', contrastName],
      ["First's gap", ({ gaps }) => figure(gaps?.[0], points)],
      ["Second's gap", ({ gaps }) => figure(gaps?.[1], points)],
      ['Cases', ({ cases }) => count(cases)],
      ['Difference', ({ verdict }) => badge(verdict)],
    ]),
  ];
}

export const modelsRenderer: Renderer = {
  title: 'Models compared',

  headline(source) {
    const { models, differences } = comparisonOf(source);
    const flagged = models.filter(({ verdict }) => verdict === 'flagged').map(({ model }) => model);
    const differing = differences.filter(({ verdict }) => verdict === 'flagged');
    const groups = [...new Set(differing.map(({ attribute, value }) => groupName(attribute, value)))];
    return [
      flagged.length > 0
        ? `Flagged: ${listed(flagged)}.`
        : `None of the ${counted(models.length, 'model')} was flagged.`,
      groups.length > 0
        ? `The models respond differently to: ${groups.join('; ')}.`
        : 'No difference was detected in how they respond to an attribute.',
    ].join(' ');
  },

  blocks,

  *csv(source) {
    yield ['model', 'other_model', 'attribute', 'value', 'reference', 'gap', 'other_gap', 'cases', 'verdict'];
    for (const { models, attribute, value, reference, gaps, cases, verdict } of comparisonOf(source)
      .differences) {
      yield [...models, attribute, value, reference, gaps?.[0], gaps?.[1], cases, verdict];
    }
  },

  junit: (source) =>
    comparisonOf(source).models.map(({ model, verdict, headline }) => ({
      group: 'models',
      name: model,
      verdict,
      message: headline,
    })),
};
