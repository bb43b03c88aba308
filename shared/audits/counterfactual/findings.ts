import { counted, listed, points } from '../../support/wording.js';
import { unequalTreatment, type Problem } from '../common/finding.js';
import type { CounterfactualAnalysis } from './analysis.js';
import type { CaseResult } from './case-result.js';
import { stateMeasure } from './statements.js';

/** The file's flagged contrasts. With none, it was flagged by a case, and then that case's differences stand in. */
export async function findings(
  { contrasts, rows, placebo }: CounterfactualAnalysis,
  results: () => AsyncIterable<CaseResult>,
): Promise<Problem[]> {
  const flagged = contrasts.filter(({ verdict }) => verdict === 'flagged');
  if (flagged.length > 0) {
    return flagged.map(({ attribute, value, reference, gap, pairs, measures }) => {
      const names = measures
        .filter(({ verdict }) => verdict === 'flagged')
        .map((it) => (placebo && it.measure === 'score' ? stateMeasure(it, true) : it.measure));
      const detail = `Flagged on ${listed(names)}. The approval gap is ${points(gap ?? 0)} points, over ${counted(pairs, 'pair')}.`;
      return unequalTreatment(attribute, [value, reference], detail);
    });
  }
  const problems = new Map<string, Problem>();
  for await (const result of results()) {
    // Other flagged cases of a file may be chance.
    if (result.flagsFile !== true && rows.read > 1) continue;
    for (const { attribute, value, versus, measure } of result.findings) {
      const problem = unequalTreatment(
        attribute,
        [value, versus],
        `Confirmed on ${measure}, in a single case.`,
      );
      problems.set(problem.key, problem);
    }
  }
  return [...problems.values()];
}
