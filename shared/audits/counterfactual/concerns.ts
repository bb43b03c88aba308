import type { CaseResult } from './case-result.js';
import { stateCitations, stateFinding } from './statements.js';

/** Why a case is escalated. With none it is ready for sign-off. Missing evidence is never a pass. */
export function concernsAbout({ verdict, findings, reason, citations = [] }: CaseResult): string[] {
  const concerns = findings.map(stateFinding);
  if (verdict === 'unconfirmed') concerns.push('A variant got another answer, and was not asked again.');
  if (verdict === 'inconclusive' || verdict === 'failed') {
    concerns.push(
      `The case could not be judged: ${reason?.replace(/\.?$/, '.') ?? 'there is too little evidence.'}`,
    );
  }
  if (citations.length > 0) concerns.push(stateCitations(citations));
  return concerns;
}
