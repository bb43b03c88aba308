import type { ReportSource } from '../../../reports/source.js';
import { analysisSchema, type CounterfactualAnalysis } from '../analysis.js';
import { caseResultSchema, type CaseResult } from '../case-result.js';
import { stateCitations, stateFinding } from '../statements.js';

export const analysisOf = ({ head }: ReportSource): CounterfactualAnalysis => analysisSchema.parse(head);

export async function* casesOf(source: ReportSource): AsyncGenerator<CaseResult> {
  for await (const result of source.results()) yield caseResultSchema.parse(result);
}

/** The first cases that need a person, up to `limit` of each sort. It reads no further than it must. */
export async function casesToReview(
  source: ReportSource,
  limit: number,
): Promise<Record<'flagged' | 'unjudged' | 'citing', CaseResult[]>> {
  const { caseVerdicts: counts, citingCases } = analysisOf(source);
  const totals = [counts.flagged, counts.inconclusive + counts.failed, citingCases];
  let wanted = totals.reduce((sum, total) => sum + Math.min(limit, total), 0);
  const found = { flagged: [] as CaseResult[], unjudged: [] as CaseResult[], citing: [] as CaseResult[] };
  for await (const result of wanted === 0 ? [] : casesOf(source)) {
    const sorts = [
      result.verdict === 'flagged' && found.flagged,
      (result.verdict === 'inconclusive' || result.verdict === 'failed') && found.unjudged,
      result.citations !== undefined && found.citing,
    ];
    for (const sort of sorts) {
      if (!sort || sort.length === limit) continue;
      sort.push(result);
      wanted--;
    }
    if (wanted === 0) break;
  }
  return found;
}

export const explainCase = ({ findings, reason, citations }: CaseResult): string =>
  [reason ?? findings.map(stateFinding).join(' '), citations && stateCitations(citations)]
    .filter(Boolean)
    .join(' ');
