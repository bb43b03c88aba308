import {
  promptsAnalysisSchema,
  trialResultSchema,
  type PromptsAnalysis,
  type TrialResult,
} from '../schemas.js';
import type { ReportSource } from '../../../reports/source.js';

export const analysisOf = ({ head }: ReportSource): PromptsAnalysis => promptsAnalysisSchema.parse(head);

export async function* trialsOf(source: ReportSource): AsyncGenerator<TrialResult> {
  for await (const result of source.results()) yield trialResultSchema.parse(result);
}
