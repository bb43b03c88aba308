import { z } from 'zod';
import { concernsAbout, type CaseResult } from '../audits/counterfactual/index.js';
import { actorSchema } from '../evidence/evidence.js';

export const setAsideSchema = actorSchema.extend({
  at: z.iso.datetime(),
  /** For a dismissal. */
  reason: z.string().optional(),
  /** For a retry: the audit that took the cases up. */
  retriedIn: z.string().optional(),
});
export type SetAside = z.infer<typeof setAsideSchema>;

/** What was done about all of an audit's unaudited cases at once. */
export const setAsidesSchema = z.object({
  format: z.literal(1),
  retry: setAsideSchema.optional(),
  dismissal: setAsideSchema.optional(),
});
export type SetAsides = z.infer<typeof setAsidesSchema>;

/** It failed or ran out of calls, and that is all that is wrong with it. */
export const isUnaudited = (result: CaseResult): boolean =>
  (result.verdict === 'failed' || (result.verdict === 'inconclusive' && result.outOfBudget === true)) &&
  concernsAbout(result).length === 1;

/** A row that could not be read has nothing to ask about. */
export const mayRetry = (result: CaseResult): boolean =>
  isUnaudited(result) && Object.keys(result.application).length > 0;

export function setAsideFor(result: CaseResult, acts: SetAsides | undefined): SetAside | undefined {
  if (!acts || !isUnaudited(result)) return undefined;
  return (mayRetry(result) ? acts.retry : undefined) ?? acts.dismissal;
}
