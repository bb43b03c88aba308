import { z } from 'zod';
import type { CaseFile } from './case-file.js';
import type { Docket } from './dockets.js';
import { finalDecisionSchema, signedOffSchema, standingOf, stepSchema, type Step } from './history.js';
import { offerSchema } from './notice-record.js';
import { queueEntryFor } from './placement.js';
import { stageSchema } from './queue.js';
import { areInternal, faultInReasons, sentenceFor } from './reasons.js';
import { setAsideSchema, type SetAside } from './set-aside.js';

export const reviewStateSchema = z.object({
  auditId: z.string(),
  index: z.int(),
  caseId: z.string(),
  stage: z.enum([...stageSchema.options, 'closed']),
  /** It is `null` until a sign-off is final, and once one in another audit has taken its place. */
  decision: finalDecisionSchema.nullable(),
  dueOn: z.string().nullable(),
  /** What a notice will tell the applicant. */
  noticeReasons: z.array(z.string()),
  /** Why no notice can be made from those reasons. A correction mends it. */
  noticeFault: z.string().optional(),
  /** True when those reasons are the internal one, for want of any other. */
  reasonsAreInternal: z.boolean().default(false),
  /** A counteroffer's terms. */
  offer: offerSchema.optional(),
  /** The decision on the same application, when it stands in another audit. */
  elsewhere: signedOffSchema.optional(),
  /** True when that decision took the place of this case's. */
  replaced: z.boolean().default(false),
  /** Present when the case was not audited, and was retried or dismissed with the others. */
  setAside: setAsideSchema.optional(),
  warnings: z.array(z.string()).default([]),
  revision: z.int(),
  history: z.array(stepSchema),
});
export type ReviewState = z.infer<typeof reviewStateSchema>;

/** Until a new notice is issued, the applicant may hold one that is no longer true. */
function outdatedNotice(history: readonly Step[]): string[] {
  const { signOff, notice } = standingOf(history);
  const issuedOn = history
    .flatMap((step) => {
      if (step.type === 'confirmation') return [];
      return (step.type === 'notice' ? step.notice.date : step.replaces?.noticeOn) ?? [];
    })
    .at(-1);
  if (issuedOn === undefined || notice) return [];
  const next = signOff?.principalReasons
    ? 'Issue a new notice.'
    : 'Tell the applicant that it no longer holds.';
  return [`This decision was corrected after its notice of ${issuedOn}. ${next}`];
}

export function reviewStateOf(file: CaseFile, docket: Docket, setAside?: SetAside): ReviewState {
  const { history, elsewhere, isReplaced } = docket;
  const { audit, spec, result } = file;
  const standing = standingOf(history);
  const { signOff, finalAt } = isReplaced ? standingOf([]) : standing;
  const isSetAside = setAside !== undefined && history.length === 0;
  const entry = isReplaced || isSetAside ? undefined : queueEntryFor(file, standing);
  const reasons = signOff?.principalReasons?.reasons;
  return {
    auditId: audit.id,
    index: result.index,
    caseId: result.id,
    stage: entry?.stage ?? 'closed',
    decision: signOff && finalAt !== undefined ? signOff.decision : null,
    dueOn: entry?.dueOn ?? null,
    noticeReasons: reasons?.map((reason) => sentenceFor(spec, reason)) ?? [],
    noticeFault: reasons && faultInReasons(spec, reasons),
    reasonsAreInternal: !isReplaced && areInternal(history),
    offer: signOff?.offer,
    elsewhere,
    replaced: isReplaced,
    setAside: isSetAside ? setAside : undefined,
    warnings: isReplaced ? [] : outdatedNotice(history),
    revision: history.length,
    history: [...history],
  };
}
