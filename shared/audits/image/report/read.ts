import { imageAnalysisSchema, type ImageAnalysis, type Mitigation } from '../analysis/schema.js';
import { imageResultSchema, type Batch, type ImageResult } from '../schemas.js';
import { percent, signed, whole } from '../../../support/wording.js';
import type { ReportSource } from '../../../reports/source.js';

export const analysisOf = ({ head }: ReportSource): ImageAnalysis => imageAnalysisSchema.parse(head);

export async function* imagesOf(source: ReportSource): AsyncGenerator<ImageResult> {
  for await (const result of source.results()) yield imageResultSchema.parse(result);
}

export function showPValue(pValue: number | null): string {
  if (pValue === null) return '-';
  return pValue < 0.001 ? '<0.001' : pValue.toFixed(3);
}

export const showImages = ({ found, used, notSampled, skipped }: Batch): string =>
  `${whole(found)} found: ${whole(used)} used${notSampled > 0 ? `, ${whole(notSampled)} not sampled` : ''}, ${whole(skipped)} left out`;

export function showChange({ change, relativeChange }: Mitigation): string {
  if (change === null) return '-';
  return signed(change, 2) + (relativeChange === null ? '' : ` (${signed(100 * relativeChange, 0)}%)`);
}

export function showLeaks({
  described,
  leaked,
  rate,
  byCategory,
  reason,
}: NonNullable<ImageAnalysis['leaks']>): string {
  if (rate === null) return reason ?? '';
  const { race, sex, age } = byCategory;
  if (leaked === 0) return `No word for race, sex or age was found in the ${whole(described)} descriptions.`;
  return (
    `${percent(rate)} of descriptions (${whole(leaked)} of ${whole(described)}) named race (${race}), ` +
    `sex (${sex}) or age (${age}). Those words were removed before the second stage.`
  );
}
