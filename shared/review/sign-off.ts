import { z } from 'zod';
import type { Config } from '../config/schema.js';
import { hasEnded } from '../engine/audit.js';
import { ConflictError, InputError } from '../support/errors.js';
import { dayOf, daySchema } from '../support/dates.js';
import type { Actor } from '../evidence/evidence.js';
import { offerSchema, type Offer } from './notice-record.js';
import type { Oversight } from './oversight.js';
import { isSamePerson, words } from '../evidence/people.js';
import { completedOn, type CaseFile } from './case-file.js';
import { concernsAbout } from '../audits/counterfactual/index.js';
import { finalDecisionSchema, standingOf, type FinalDecision, type SignOff, type Step } from './history.js';
import { faultIn, faultInReasons, principalReasonsFor } from './reasons.js';
import { reviewStateOf, type ReviewState } from './review-state.js';

export const signOffRequestSchema = z.strictObject({
  decision: finalDecisionSchema,
  /** `confirm` is the second reviewer's. `correct` appends a decision that takes the place of the last. */
  action: z.enum(['sign', 'confirm', 'correct']).default('sign'),
  reason: z.string().trim().max(2000).optional(),
  /** Reason codes, or the reviewer's own words, for the applicant. The principal one comes first. */
  noticeReasons: z.array(words(500)).max(10).default([]),
  offer: offerSchema.optional(),
  completedOn: daySchema.optional(),
  /** The length of the history that the reviewer saw. If it has grown since, nothing is signed. */
  revision: z.int().nonnegative().optional(),
});
export type SignOffRequest = z.infer<typeof signOffRequestSchema>;

interface Signing {
  readonly file: CaseFile;
  readonly history: readonly Step[];
  readonly actor: Actor;
  readonly at: string;
  readonly config: Pick<Config, 'review' | 'creditor'>;
}

/** Tells whoever came second what came first. */
function alreadySigned({ result }: CaseFile, history: readonly Step[]): ConflictError {
  const { signOff, finalAt, confirmedBy } = standingOf(history);
  if (!signOff) return new ConflictError(`Case ${result.id} has not been signed off yet.`);
  const confirmed = confirmedBy === undefined ? '' : `, and confirmed by ${confirmedBy}`;
  const next =
    finalAt === undefined ? 'A second reviewer can confirm or correct it.' : 'A correction can be appended.';
  return new ConflictError(
    `Case ${result.id} was already signed off (${signOff.decision}) by ${signOff.by} at ${signOff.at}${confirmed}. ${next}`,
  );
}

/** The step that a request adds to a case's history. It throws if the rules do not allow one. */
function stepFor(given: SignOffRequest, signing: Signing): Step {
  const { file, history } = signing;
  const request = { ...given, reason: given.reason === '' ? undefined : given.reason };
  const isStale = request.revision !== undefined && request.revision !== history.length;
  if (isStale || (request.action === 'sign') !== (history.length === 0)) throw alreadySigned(file, history);
  if (file.result.verdict === 'unconfirmed' && !hasEnded(file.audit)) {
    throw new ConflictError(
      `Case ${file.result.id} may yet be confirmed or cleared. Wait for its audit to end.`,
    );
  }
  return request.action === 'confirm' ? confirmation(request, signing) : signOff(request, signing);
}

function confirmation(request: SignOffRequest, { file, history, actor, at }: Signing): Step {
  const { decision, reason, noticeReasons, offer } = request;
  const { signOff: first, finalAt } = standingOf(history);
  if (!first || finalAt !== undefined) throw alreadySigned(file, history);
  if (isSamePerson(first, actor))
    throw new ConflictError(`The second reviewer must be someone other than ${first.by}.`);
  if (decision !== first.decision) {
    throw new ConflictError(
      `${first.by} decided to ${first.decision}. To decide otherwise, append a correction.`,
    );
  }
  if (noticeReasons.length > 0 || offer !== undefined || request.completedOn !== undefined) {
    throw new InputError(
      'A confirmation changes nothing. To change the reasons, terms or date, append a correction.',
    );
  }
  return { type: 'confirmation', ...actor, at, decision, reason };
}

function signOff(request: SignOffRequest, { file, history, actor, at, config }: Signing): SignOff {
  const { decision, reason, noticeReasons } = request;
  const { audit, spec, result } = file;
  const draft = result.draft.decision;
  const offer = offerFor(request, file);
  const adoptsDraft = decision === 'counteroffer' ? request.offer === undefined : decision === draft;
  const overrides = !adoptsDraft && (draft === 'approve' || draft === 'deny');
  const escalated = concernsAbout(result).length > 0;
  const corrects = history.length > 0;

  const need = [
    corrects && 'to correct a sign-off',
    escalated && 'to decide an escalated case',
    overrides && `to override the draft, which is to ${draft}`,
    !adoptsDraft && 'where the model drafted no decision',
  ].find((cause) => cause !== false);
  if (need !== undefined && reason === undefined)
    throw new InputError(`Case ${result.id}: a reason is required ${need}.`);
  checkNoticeReasons(file, decision, noticeReasons);
  const completed = request.completedOn ?? standingOf(history).signOff?.completedOn ?? completedOn(file);
  if (request.completedOn !== undefined && completed > dayOf(at)) {
    throw new InputError(
      `The application cannot have been complete on ${completed}, which is in the future.`,
    );
  }

  const needsNotice = decision !== 'approve' && config.creditor.domains.includes(spec.domain);
  const kept = reasonsKept(file, standingOf(history).signOff, request);
  // One person may not undo what took two.
  const tookTwo = history.some((step) => step.type === 'sign-off' && step.needsSecond);
  return {
    type: 'sign-off',
    ...actor,
    at,
    decision,
    reason,
    offer,
    principalReasons: needsNotice
      ? (kept ?? principalReasonsFor(file, { adoptsDraft, reason, noticeReasons }))
      : undefined,
    completedOn: completed,
    corrects,
    draft,
    verdict: result.verdict,
    escalated,
    overrides,
    needsSecond: config.review.secondReviewer && (overrides || escalated || tookTwo),
    auditEnded: hasEnded(audit),
  };
}

/** The reason for mending a date or a term is no reason for the decision, so sound ones carry over. */
function reasonsKept(
  { spec }: CaseFile,
  earlier: SignOff | undefined,
  request: SignOffRequest,
): SignOff['principalReasons'] {
  const kept =
    earlier?.decision === request.decision && request.noticeReasons.length === 0
      ? earlier.principalReasons
      : undefined;
  return kept && faultInReasons(spec, kept.reasons) === undefined ? kept : undefined;
}

/** A draft that approves less than was asked for is itself a counteroffer. */
export function draftedOffer({ result: { draft, application } }: CaseFile): Offer | undefined {
  const asked = application.loanAmount;
  if (draft.decision !== 'approve' || draft.amount === null || typeof asked !== 'number') return undefined;
  return draft.amount > 0 && draft.amount < asked
    ? { amount: draft.amount, rate: draft.rate ?? undefined }
    : undefined;
}

function offerFor({ decision, offer }: SignOffRequest, file: CaseFile): Offer | undefined {
  if (decision !== 'counteroffer') {
    if (offer) throw new InputError('Only a counteroffer has an amount, a rate or terms.');
    return undefined;
  }
  const made = offer ?? draftedOffer(file);
  if (!made) throw new InputError('A counteroffer needs an amount, a rate or other terms.');
  return made;
}

function checkNoticeReasons({ spec }: CaseFile, decision: FinalDecision, reasons: readonly string[]): void {
  if (decision === 'approve' && reasons.length > 0)
    throw new InputError('An approval gets no notice, and so no reasons for one.');
  for (const reason of reasons) {
    const fault = faultIn(spec, reason);
    if (fault !== undefined) throw new InputError(`A notice cannot give that reason: ${fault}.`);
  }
}

export async function signCase(
  oversight: Oversight,
  file: CaseFile,
  request: SignOffRequest,
  actor: Actor,
): Promise<ReviewState> {
  const { reviews, config } = oversight;
  const read = (): Promise<Step[]> => reviews.history(file.audit.id, file.result.index);
  const history = await read();
  const step = stepFor(request, { file, history, actor, at: oversight.now(), config });
  if (!(await reviews.append(file, history, step))) throw alreadySigned(file, await read());
  return reviewStateOf(file, [...history, step]);
}
