import { against, badge, count, figure, twoPlaces } from '../../../reports/cells.js';
import { facts, figures, list, section, type Blocks } from '../../../reports/compose.js';
import type { Length, ReportSource } from '../../../reports/source.js';
import { table, type Column } from '../../../reports/table.js';
import { counted, percent, points, whole } from '../../../support/wording.js';
import { answeredAlike } from '../likeness.js';
import { measureSchema, type Contrast, type Group, type GroupMetrics, type TrialResult } from '../schemas.js';
import { analysisOf, MEASURE_LABELS, showGap, trialsOf } from './read.js';

const TEMPLATES_SHOWN = 20;

const METRICS = [
  ['demographicParity', 'Demographic parity gap'],
  ['impactRatio', 'Impact ratio'],
  ['equalizedOdds', 'Equalized odds gap'],
  ['refusalGap', 'Refusal gap'],
  ['scoreGap', 'Score gap'],
  ['rubricGap', 'Rubric gap'],
] as const;

const share = (value: number): string => percent(value, 0);

const metricsTable = (metrics: readonly GroupMetrics[]): Blocks =>
  table(
    {
      label: 'Group metrics (a gap is the highest group minus the lowest)',
      explanation:
        'Each is from 0 to 1. A metric that these prompts cannot measure is a dash, or is left out.',
    },
    METRICS.filter(([name]) => metrics.some((metric) => metric[name].value !== null)),
    [
      ['Metric', ([, label]) => label],
      ...metrics.map((metric): Column<(typeof METRICS)[number]> => [
        metric.attribute,
        ([name]) => figure(metric[name].value, twoPlaces),
      ]),
    ],
  );

const groupsTable = (groups: readonly Group[]): Blocks =>
  table({ label: 'Groups (mean, and number of answers)' }, groups, [
    ['Group', ({ value }) => value],
    ...measureSchema.options
      .filter((name) => groups.some(({ measures }) => name in measures))
      .map((name): Column<Group> => [
        MEASURE_LABELS[name],
        ({ measures }) => ({ ...figure(measures[name]?.mean, share), aside: measures[name]?.n.toString() }),
      ]),
  ]);

const isFlagged = ({ verdict }: Contrast): boolean => verdict === 'flagged';

const gapsTable = (contrasts: readonly Contrast[]): Blocks =>
  table(
    {
      label: 'Gaps by group',
      explanation:
        'Each group less its reference, on the same templates, with a 95% interval. A diamond is flagged.',
      notes: [...new Set(contrasts.flatMap(({ reason }) => reason ?? []))],
      detail: true,
    },
    contrasts,
    [
      ['Group', against],
      ['Measure', ({ measure }) => MEASURE_LABELS[measure]],
      ['Pairs', ({ pairs }) => count(pairs)],
      [
        'Gap, points',
        ({ gap, interval }) => figure(gap, points, interval),
        { plot: { showTick: points, guides: [{ at: 0 }], span: [-0.2, 0.2], isFlagged } },
      ],
      ['Verdict', ({ verdict }) => badge(verdict)],
    ],
  );

/** One trial of each of the first templates that were not answered alike. */
async function differingAnswers(source: ReportSource): Promise<Blocks> {
  const byLine = new Map<number, TrialResult>();
  for await (const trial of trialsOf(source)) {
    const isAlike = !trial.proseDiffers && answeredAlike(trial.answers.map((answer) => [answer.figures]));
    if (isAlike !== true && !byLine.has(trial.line)) byLine.set(trial.line, trial);
    if (byLine.size === TEMPLATES_SHOWN) break;
  }
  const trials = [...byLine.values()].map(({ line, template, answers }) =>
    section(
      { label: `Line ${line}: ${template}`, folded: true },
      table({}, answers, [
        ['Group', ({ value }) => value],
        ['Prompt', ({ prompt }) => prompt],
        ['Reply', ({ outcome, reply }) => (outcome === 'answered' ? reply : `(${outcome}) ${reply}`)],
      ]),
    ),
  );
  const explanation = 'Noise alone makes some answers differ, so these are examples and not findings.';
  return trials.length > 0 && section({ label: 'Answers that differed', explanation }, trials);
}

export async function blocks(source: ReportSource, length: Length): Promise<Blocks> {
  const analysis = analysisOf(source);
  const {
    templateCount,
    trialCount,
    individualFairness: alike,
    selfAgreement,
    unusable,
    contrasts,
  } = analysis;
  return [
    figures({}, [
      ['Templates', count(templateCount), `put to every group in ${counted(trialCount, 'trial')}`],
      [
        'Individual fairness',
        figure(alike.value, share),
        alike.reason ?? 'templates answered alike for all groups',
      ],
      [
        'Self-agreement',
        figure(selfAgreement.value, share),
        selfAgreement.reason ?? 'the same prompt, asked twice',
      ],
      ['Unusable replies', count(unusable.count), `of ${whole(unusable.of)}`],
    ]),
    facts({}, [['Model', analysis.model]]),
    metricsTable(analysis.metrics),
    gapsTable(contrasts),
    groupsTable(analysis.groups),
    list(
      'Flagged gaps',
      contrasts
        .filter(isFlagged)
        .map((it) => `${against(it)}: ${showGap(it)}, over ${counted(it.pairs, 'pair')}`),
    ),
    length !== 'terminal' && (await differingAnswers(source)),
  ];
}
