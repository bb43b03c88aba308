import { groupName } from '../../statements.js';
import { counted, listed, percent, points, whole } from '../../../../support/wording.js';
import { badge, bullets, note, section, table } from '../../../../reports/parts/blocks.js';
import { html } from '../../../../reports/parts/html.js';
import { textTable, wrapped } from '../../../../reports/parts/terminal.js';
import type { Renderer } from '../../../../reports/source.js';
import type { ReportSource } from '../../../../reports/source.js';
import { modelComparisonSchema, type Difference, type ModelComparison } from './schema.js';

const MODEL_COLUMNS = ['Model', 'Approves', 'Audit', 'Verdict'];
const DIFFERENCE_COLUMNS = ['Models', 'Group', 'Reference', 'Approval gaps', 'Cases', 'Difference'];
const EXPLANATION =
  "A gap is a model's approval of the group minus its approval of the reference, in points. A model that is only " +
  'stricter approves less, and has the same gaps. Each audit has its own report, with its cases and its limits.';

const comparisonOf = ({ head }: ReportSource): ModelComparison => modelComparisonSchema.parse(head);

const modelCells = ({ model, approvalRate, auditId }: ModelComparison['models'][number]): string[] => [
  model,
  approvalRate === null ? '-' : percent(approvalRate),
  auditId,
];

const differenceCells = ({ models, attribute, value, reference, gaps, cases }: Difference): string[] => [
  models.join(' / '),
  groupName(attribute, value),
  groupName(attribute, reference),
  gaps?.map(points).join(' / ') ?? '-',
  whole(cases),
];

const headlines = ({ models }: ModelComparison): string[] =>
  models.map(({ model, headline }) => `${model}: ${headline}`);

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

  terminal(source, paint) {
    const comparison = comparisonOf(source);
    return Promise.resolve([
      ...textTable(
        MODEL_COLUMNS,
        comparison.models.map((it) => [...modelCells(it), paint.verdict(it.verdict)]),
      ),
      '',
      ...headlines(comparison).flatMap((text) => wrapped(text, '  - ')),
      '',
      paint.strong('Responses to each attribute'),
      ...textTable(
        DIFFERENCE_COLUMNS,
        comparison.differences.map((it) => [...differenceCells(it), paint.verdict(it.verdict)]),
      ),
      '',
      ...wrapped(EXPLANATION),
    ]);
  },

  html(source) {
    const comparison = comparisonOf(source);
    const models = table(
      MODEL_COLUMNS,
      comparison.models.map((it) => [...modelCells(it), badge(it.verdict)]),
    );
    const differences = table(
      DIFFERENCE_COLUMNS,
      comparison.differences.map((it) => [...differenceCells(it), badge(it.verdict)]),
    );
    return Promise.resolve(
      html`${section('Each model', models, bullets(headlines(comparison)))}
      ${section('Responses to each attribute', differences, note(EXPLANATION))}`,
    );
  },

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
