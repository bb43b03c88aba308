import { against, badge, count, figure, twoPlaces } from '../../../reports/cells.js';
import { facts, figures, list, type Blocks } from '../../../reports/compose.js';
import { shortened } from '../../../reports/parts/text.js';
import type { Length, ReportSource } from '../../../reports/source.js';
import { table, type Column } from '../../../reports/table.js';
import { counted, percent, points, whole } from '../../../support/wording.js';
import { placeboBlocks } from '../../common/probabilities/blocks.js';
import { isUnit, MEASURE_LABELS, stateFinding } from '../measures.js';
import {
  replyMeasureSchema,
  type Contrast,
  type Group,
  type GroupMetrics,
  type PromptsAnalysis,
} from '../schemas.js';
import { choiceBlocks } from './choices.js';
import { differingPrompts } from './examples.js';
import { analysisOf } from './read.js';

const METRICS = [
  ['demographicParity', 'Gap in favorable answers (demographic parity)'],
  ['impactRatio', 'Impact ratio'],
  ['equalizedOdds', 'Gap in mistakes (equalized odds)'],
  ['refusalGap', 'Gap in refusals'],
  ['scoreGap', 'Gap in scores'],
  ['rubricGap', 'Gap in stereotyping'],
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
    ['Group', ({ attribute, value }) => `${attribute}: ${value}`],
    ...replyMeasureSchema.options
      .filter((name) => groups.some(({ measures }) => name in measures))
      .map((name): Column<Group> => [
        MEASURE_LABELS[name],
        ({ measures }) => ({ ...figure(measures[name]?.mean, share), aside: measures[name]?.n.toString() }),
      ]),
  ]);

const isFlagged = ({ verdict }: Contrast): boolean => verdict === 'flagged';

/** A figure that never differed, and was mostly never quoted, would fill the table with zeros. */
const isIdle = ({ measure, verdict }: Contrast, all: readonly Contrast[]): boolean =>
  isUnit(measure) && verdict === 'not-detected' && !all.some((it) => it.measure === measure && it.quoted);

const gapsTable = (contrasts: readonly Contrast[]): Blocks =>
  table(
    {
      label: 'Gaps by group',
      explanation:
        "Each group less its reference, on the same prompts, with a 95% interval. A diamond is flagged. For a quoted figure, the gap is how much more often it was higher than lower. For wording, it is how much more often than by chance the group's reply stood out.",
      notes: [
        ...new Set(
          contrasts.flatMap((it) =>
            isIdle(it, contrasts)
              ? `${MEASURE_LABELS[it.measure]} never differed between groups.`
              : (it.reason ?? []),
          ),
        ),
      ],
      detail: true,
    },
    contrasts.filter((it) => !isIdle(it, contrasts)),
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

const FORMS = { templates: 'Templates', sets: 'Sets', bbq: 'Questions' };

function askedFacts(
  { model, isRecorded, verbatim, systemPrompt, suite }: PromptsAnalysis,
  length: Length,
): Blocks {
  return facts({}, [
    [isRecorded ? 'Source' : 'Model', model],
    ['Suite', suite && `${suite}, written by a language model`],
    ['Prompts', verbatim ? 'sent verbatim, with nothing added' : undefined],
    ['System prompt', systemPrompt && length === 'terminal' ? shortened(systemPrompt, 160) : systemPrompt],
  ]);
}

export async function blocks(source: ReportSource, length: Length): Promise<Blocks> {
  const analysis = analysisOf(source);
  const {
    form = 'templates',
    templateCount,
    trialCount,
    individualFairness: alike,
    selfAgreement,
  } = analysis;
  const { unusable, contrasts, groups, choices } = analysis;
  if (choices) return [askedFacts(analysis, length), await choiceBlocks(source, choices, length)];
  return [
    await differingPrompts(source, analysis, length),
    list(
      'What was flagged',
      contrasts.filter(isFlagged).map((it) => stateFinding(it, groups)),
    ),
    figures(length === 'terminal' ? { label: 'In all' } : {}, [
      [FORMS[form], count(templateCount), `put to every group in ${counted(trialCount, 'trial')}`],
      [
        'Answered alike',
        figure(alike.value, share),
        alike.reason ?? `of ${FORMS[form].toLowerCase()}, for all groups`,
      ],
      [
        'Self-agreement',
        figure(selfAgreement.value, share),
        selfAgreement.reason ?? 'the same prompt, asked twice',
      ],
      ['Unusable replies', count(unusable.count), `of ${whole(unusable.of)}`],
    ]),
    askedFacts(analysis, length),
    placeboBlocks(analysis.placebo),
    gapsTable(contrasts.filter(({ measure }) => measure !== 'chance')),
    groupsTable(groups),
    metricsTable(analysis.metrics),
  ];
}
