import { z } from 'zod';
import type { CaseFile } from './case-file.js';
import { finalDecisionSchema, standingOf, stepSchema, type Step } from './history.js';
import { queueEntryFor } from './placement.js';
import { stageSchema } from './queue.js';
import { faultInReasons, sentenceFor } from './reasons.js';

export const reviewStateSchema = z.object({
  auditId: z.string(),
  index: z.int(),
  caseId: z.string(),
  stage: z.enum([...stageSchema.options, 'closed']),
  /** It is `null` until a sign-off is final. */
  decision: finalDecisionSchema.nullable(),
  dueOn: z.string().nullable(),
  /** What a notice will tell the applicant. */
  noticeReasons: z.array(z.string()),
  /** Why no notice can be made from those reasons. A correction mends it. */
  noticeFault: z.string().optional(),
  revision: z.int(),
  history: z.array(stepSchema),
});
export type ReviewState = z.infer<typeof reviewStateSchema>;

export function reviewStateOf(file: CaseFile, history: readonly Step[]): ReviewState {
  const { audit, spec, result } = file;
  const standing = standingOf(history);
  const { signOff, finalAt } = standing;
  const entry = queueEntryFor(file, standing);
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
    revision: history.length,
    history: [...history],
  };
}
