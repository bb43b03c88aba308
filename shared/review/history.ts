import { z } from 'zod';
import { caseVerdictSchema } from '../audits/counterfactual/index.js';
import { decisionNameSchema } from '../models/decision.js';
import { daySchema } from '../support/dates.js';
import { actorSchema } from '../evidence/evidence.js';
import { noticeFormatSchema, noticeSchema, offerSchema } from './notice-record.js';

export const finalDecisionSchema = z.enum(['approve', 'deny', 'counteroffer']);
export type FinalDecision = z.infer<typeof finalDecisionSchema>;

const stepBase = actorSchema.extend({ at: z.iso.datetime() });

/** A person's decision, with what was in front of them. */
const signOffSchema = stepBase.extend({
  type: z.literal('sign-off'),
  decision: finalDecisionSchema,
  reason: z.string().optional(),
  offer: offerSchema.optional(),
  /** What a notice will tell the applicant. It is absent for an approval. */
  principalReasons: z
    .object({ source: z.enum(['draft', 'reviewer']), reasons: z.array(z.string()) })
    .optional(),
  /** The day on which the application was complete, from which the notice is due. */
  completedOn: daySchema,
  corrects: z.boolean(),
  draft: decisionNameSchema.nullable(),
  verdict: caseVerdictSchema,
  escalated: z.boolean(),
  overrides: z.boolean(),
  needsSecond: z.boolean(),
  /** False when the batch was still running, so that the verdict on the whole file was not yet known. */
  auditEnded: z.boolean(),
});
export type SignOff = z.infer<typeof signOffSchema>;

export const stepSchema = z.discriminatedUnion('type', [
  signOffSchema,
  stepBase.extend({
    type: z.literal('confirmation'),
    decision: finalDecisionSchema,
    reason: z.string().optional(),
  }),
  stepBase.extend({
    type: z.literal('notice'),
    format: noticeFormatSchema,
    sha256: z.string(),
    notice: noticeSchema,
  }),
]);
export type Step = z.infer<typeof stepSchema>;

/** Where a case stands after these steps. */
export interface Standing {
  /** The latest, whether or not it is final. */
  readonly signOff?: SignOff;
  /** When it became final. */
  readonly finalAt?: string;
  readonly confirmedBy?: string;
  readonly hasNotice: boolean;
}

export function standingOf(history: readonly Step[]): Standing {
  let standing: Standing = { hasNotice: false };
  for (const step of history) {
    if (step.type === 'sign-off')
      standing = { signOff: step, finalAt: step.needsSecond ? undefined : step.at, hasNotice: false };
    else if (step.type === 'confirmation') standing = { ...standing, finalAt: step.at, confirmedBy: step.by };
    else standing = { ...standing, hasNotice: true };
  }
  return standing;
}

/** Every standing that a case has had, from before its first step to now. */
export const standingsOf = (history: readonly Step[]): Standing[] =>
  Array.from({ length: history.length + 1 }, (_, steps) => standingOf(history.slice(0, steps)));
