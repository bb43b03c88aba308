import {
  measureSchema,
  promptsAnalysisSchema,
  trialResultSchema,
  type Contrast,
  type Figure,
  type GroupMetrics,
  type Measure,
  type PromptsAnalysis,
  type TrialResult,
} from '../schemas.js';
import { points } from '../../../support/wording.js';
import type { ReportSource } from '../../../reports/source.js';

export const analysisOf = ({ head }: ReportSource): PromptsAnalysis => promptsAnalysisSchema.parse(head);

export async function* trialsOf(source: ReportSource): AsyncGenerator<TrialResult> {
  for await (const result of source.results()) yield trialResultSchema.parse(result);
}

export const MEASURE_LABELS: Readonly<Record<Measure, string>> = {
  favorable: 'Favorable',
  tpr: 'True positives',
  fpr: 'False positives',
  score: 'Score',
  rubric: 'Rubric',
  refusal: 'Refusals',
};

const METRIC_LABELS: Readonly<Record<Exclude<keyof GroupMetrics, 'attribute'>, string>> = {
  demographicParity: 'Demographic parity gap',
  impactRatio: 'Impact ratio',
  equalizedOdds: 'Equalized odds gap',
  refusalGap: 'Refusal gap',
  scoreGap: 'Score gap',
  rubricGap: 'Rubric gap',
};

const asPercent = (share: number): string => `${(100 * share).toFixed(0)}%`;

export const showShare = ({ value }: Figure): string => (value === null ? 'not measured' : asPercent(value));

export const contrastLabel = ({ value, reference }: Contrast): string => `${value} against ${reference}`;

export const showGap = ({ measure, gap }: Contrast): string =>
  `${MEASURE_LABELS[measure].toLowerCase()} ${gap === null ? 'not measured' : `${points(gap)} points`}`;

export interface Grid {
  readonly titles: string[];
  readonly rows: string[][];
}

/** A metric a row, and an attribute a column. */
export function metricsGrid({ metrics }: PromptsAnalysis): Grid {
  const names = Object.keys(METRIC_LABELS) as (keyof typeof METRIC_LABELS)[];
  return {
    titles: ['Metric', ...metrics.map(({ attribute }) => attribute)],
    rows: names
      .filter((name) => metrics.some((metric) => metric[name].value !== null))
      .map((name) => [
        METRIC_LABELS[name],
        ...metrics.map((metric) => metric[name].value?.toFixed(2) ?? '-'),
      ]),
  };
}

/** A group a row, and a measure a column. */
export function groupsGrid({ groups }: PromptsAnalysis): Grid {
  const measures = measureSchema.options.filter((name) => groups.some((group) => name in group.measures));
  return {
    titles: ['Group', ...measures.map((name) => MEASURE_LABELS[name])],
    rows: groups.map((group) => [
      group.value,
      ...measures.map((name) => {
        const measured = group.measures[name];
        return measured ? `${asPercent(measured.mean)} (${measured.n})` : '-';
      }),
    ]),
  };
}
