import type { CaseResult } from './case-result.js';
import { disagreementIn } from './decided.js';
import { stateCitations, stateFinding } from './statements.js';

/** Why a case is escalated. With none it is ready for sign-off. Missing evidence is never a pass. */
export function concernsAbout(result: CaseResult): string[] {
  const { verdict, findings, reason, citations = [] } = result;
  const concerns = findings.map(stateFinding);
  if (verdict === 'unconfirmed') concerns.push('A variant got another answer, and was not asked again.');
  if (verdict === 'inconclusive' || verdict === 'failed') {
    concerns.push(
      `The case could not be judged: ${reason?.replace(/\.?$/, '.') ?? 'there is too little evidence.'}`,
    );
  }
  if (citations.length > 0) concerns.push(stateCitations(citations));
  const differing = disagreementIn(result);
  if (differing)
    concerns.push(
      `The real decision was to ${differing.decided}, and the model would now ${differing.model}.`,
    );
  return concerns;
}
