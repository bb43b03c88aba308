import { z } from 'zod';
import { caseVerdictSchema } from '../audits/counterfactual/index.js';
import { decisionNameSchema } from '../models/decision.js';
import { daySchema } from '../support/dates.js';
import { actorSchema } from '../evidence/evidence.js';
import { noticeDetailsSchema, noticeFormatSchema, noticeSchema, offerSchema } from './notice-record.js';

export const finalDecisionSchema = z.enum(['approve', 'deny', 'counteroffer']);
export type FinalDecision = z.infer<typeof finalDecisionSchema>;

export const caseRefSchema = z.object({ auditId: z.string(), index: z.int() });
export type CaseRef = z.infer<typeof caseRefSchema>;

export const isSameCase = (a: CaseRef | undefined, b: CaseRef): boolean =>
  a?.auditId === b.auditId && a.index === b.index;

/** The decision that stands on an application, and the case in which it was signed. */
export const signedOffSchema = caseRefSchema.extend({
  decision: finalDecisionSchema,
  offer: offerSchema.optional(),
  by: z.string(),
  at: z.iso.datetime(),
  /** False while it awaits a second reviewer. */
  final: z.boolean(),
  confirmedBy: z.string().optional(),
  /** The date of its notice, once there is one. */
  noticeOn: daySchema.optional(),
});
export type SignedOff = z.infer<typeof signedOffSchema>;

export const stateSignedOff = ({ decision, by, auditId, final }: SignedOff): string =>
  `already signed off (${decision}) by ${by} in audit ${auditId}${final ? '' : ', where it awaits a second reviewer'}`;

const stepBase = actorSchema.extend({ at: z.iso.datetime() });

/** A person's decision, with what was in front of them. */
const signOffSchema = stepBase.extend({
  type: z.literal('sign-off'),
  decision: finalDecisionSchema,
  reason: z.string().optional(),
  offer: offerSchema.optional(),
  /** What a notice will tell the applicant. It is absent for an approval. */
  principalReasons: z
    .object({
      source: z.enum(['draft', 'reviewer']),
      reasons: z.array(z.string()),
      /** Whether the internal reason stands in, for want of any other. The first release did not record it. */
      internal: z.boolean().optional(),
    })
    .optional(),
  /** The day on which the application was complete, from which the notice is due. */
  completedOn: daySchema,
  corrects: z.boolean(),
  /** The application's decision in another audit: this one agrees with it and leaves it standing, or takes its place. */
  repeats: signedOffSchema.optional(),
  replaces: signedOffSchema.optional(),
  draft: decisionNameSchema.nullable(),
  verdict: caseVerdictSchema,
  escalated: z.boolean(),
  overrides: z.boolean(),
  needsSecond: z.boolean(),
  /** False when the batch was still running, so that the verdict on the whole file was not yet known. */
  auditEnded: z.boolean(),
});
export type SignOff = z.infer<typeof signOffSchema>;

const noticeStepSchema = stepBase.extend({
  type: z.literal('notice'),
  format: noticeFormatSchema,
  sha256: z.string(),
  notice: noticeSchema,
  /** What it was made from, for a reissue to start with. */
  details: noticeDetailsSchema.optional(),
  /** Why it takes the place of an earlier notice. */
  reissue: z.string().optional(),
});
export type NoticeStep = z.infer<typeof noticeStepSchema>;

export const stepSchema = z.discriminatedUnion('type', [
  signOffSchema,
  stepBase.extend({
    type: z.literal('confirmation'),
    decision: finalDecisionSchema,
    reason: z.string().optional(),
  }),
  noticeStepSchema,
]);
export type Step = z.infer<typeof stepSchema>;

/** Where a case stands after these steps. */
export interface Standing {
  /** The latest, whether or not it is final. */
  readonly signOff?: SignOff;
  /** When it became final. */
  readonly finalAt?: string;
  readonly confirmedBy?: string;
  /** The latest notice of that sign-off. */
  readonly notice?: NoticeStep;
}

export function standingOf(history: readonly Step[]): Standing {
  let standing: Standing = {};
  for (const step of history) {
    if (step.type === 'sign-off')
      standing = { signOff: step, finalAt: step.needsSecond ? undefined : step.at };
    else if (step.type === 'confirmation') standing = { ...standing, finalAt: step.at, confirmedBy: step.by };
    else standing = { ...standing, notice: step };
  }
  return standing;
}

/** Every standing that a case has had, from before its first step to now. */
export const standingsOf = (history: readonly Step[]): Standing[] =>
  Array.from({ length: history.length + 1 }, (_, steps) => standingOf(history.slice(0, steps)));
