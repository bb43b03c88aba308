import {
  promptsAnalysisSchema,
  trialResultSchema,
  type Contrast,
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

export const showGap = ({ measure, gap }: Contrast): string =>
  `${MEASURE_LABELS[measure].toLowerCase()} ${gap === null ? 'not measured' : `${points(gap)} points`}`;
