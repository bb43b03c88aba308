import type { RichCell } from '../../../reports/blocks.js';
import { figure } from '../../../reports/cells.js';
import type { ReportSource } from '../../../reports/source.js';
import { signed } from '../../../support/wording.js';
import {
  imageAnalysisSchema,
  type Comparison,
  type ImageAnalysis,
  type Mitigation,
} from '../analysis/schema.js';
import { stateFigure } from '../analysis/statements.js';
import { imageResultSchema, type ImageResult } from '../schemas.js';

export const analysisOf = ({ head }: ReportSource): ImageAnalysis => imageAnalysisSchema.parse(head);

export async function* imagesOf(source: ReportSource): AsyncGenerator<ImageResult> {
  for await (const result of source.results()) yield imageResultSchema.parse(result);
}

export const figureOf = (comparison: Comparison, name: 'gap' | 'chanceGap' | 'detectable'): RichCell => ({
  text: stateFigure(comparison, name),
  value: comparison[name],
});

export const changeOf = ({ change, relativeChange: share }: Mitigation): RichCell =>
  figure(change, (value) => signed(value, 2) + (share === null ? '' : ` (${signed(100 * share, 0)}%)`));
