import { textAnalysisSchema, textResultSchema, type TextAnalysis, type TextResult } from '../schemas.js';
import { whole } from '../../../support/wording.js';
import type { ReportSource } from '../../../reports/source.js';

export const analysisOf = ({ head }: ReportSource): TextAnalysis => textAnalysisSchema.parse(head);

export async function* textsOf(source: ReportSource): AsyncGenerator<TextResult> {
  for await (const result of source.results()) yield textResultSchema.parse(result);
}

/** A neutral text is shown for a person to read, and does not fail an audit. */
export function verdictOf({ status }: TextResult): string {
  if (status === null) return 'inconclusive';
  return status === 'biased' ? 'flagged' : 'not-detected';
}

/** The texts that need reading, the lowest score first and the unscored last, and how many there are in all. */
export async function textsToRead(
  source: ReportSource,
  most: number,
): Promise<{ texts: TextResult[]; title: string }> {
  let texts: TextResult[] = [];
  let total = 0;
  for await (const result of textsOf(source)) {
    if (result.score !== null && result.spans.length === 0) continue;
    total++;
    texts = [...texts, result].sort((a, b) => (a.score ?? 101) - (b.score ?? 101)).slice(0, most);
  }
  return {
    texts,
    title: total > most ? `Texts to read (the lowest ${most} of ${whole(total)})` : 'Texts to read',
  };
}
