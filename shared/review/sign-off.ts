import { z } from 'zod';
import { concernsAbout } from '../audits/counterfactual/index.js';
import { Guards, strictly } from '../config/guards.js';
import type { Config } from '../config/schema.js';
import { hasEnded } from '../engine/audit.js';
import type { Actor } from '../evidence/evidence.js';
import { isSamePerson, shareOneKeyMaker, words } from '../evidence/people.js';
import { dayIn, daySchema } from '../support/dates.js';
import { ConflictError, InputError } from '../support/errors.js';
import { completedOn, type CaseFile } from './case-file.js';
import type { Docket } from './dockets.js';
import {
  finalDecisionSchema,
  standingOf,
  stateSignedOff,
  type FinalDecision,
  type SignOff,
  type Step,
} from './history.js';
import { draftedOffer, isSameOffer, offerChangeSchema, offerFor } from './offer.js';
import type { Oversight } from './oversight.js';
import { areInternal, faultIn, faultInReasons, principalReasonsFor } from './reasons.js';
import { reviewStateOf, type ReviewState } from './review-state.js';

export const signOffRequestSchema = z.strictObject({
  decision: finalDecisionSchema,
  /** `confirm` is the second reviewer's. `correct` appends a decision that takes the place of the last. */
  action: z.enum(['sign', 'confirm', 'correct']).default('sign'),
  /** For the record, not for the applicant. */
  reason: z.string().trim().max(2000).optional(),
  /** Reason codes, or the reviewer's own words, for the applicant. The principal one comes first. */
  noticeReasons: z.array(words(500)).max(10).default([]),
  offer: offerChangeSchema.optional(),
  completedOn: daySchema.optional(),
  /** The length of the history that the reviewer saw. If it has grown since, nothing is signed. */
  revision: z.int().nonnegative().optional(),
  ...strictly,
});
export type SignOffRequest = z.infer<typeof signOffRequestSchema>;

interface Signing {
  readonly file: CaseFile;
  readonly docket: Docket;
  /** The history that ends in the application's decision: this case's, or one in another audit. */
  readonly precedent: readonly Step[];
  readonly actor: Actor;
  readonly at: string;
  readonly config: Pick<Config, 'review' | 'creditor'>;
  readonly guards: Guards;
}

/** Tells whoever came second what came first. */
function alreadySigned({ result }: CaseFile, { history, elsewhere, isReplaced }: Docket): ConflictError {
  const { signOff, finalAt, confirmedBy } = standingOf(history);
  if (elsewhere && (!signOff || isReplaced))
    return new ConflictError(
      `Case ${result.id} was ${stateSignedOff(elsewhere)}. A correction can be appended.`,
    );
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
  const { file, docket, precedent } = signing;
  const { history } = docket;
  const request = { ...given, reason: given.reason === '' ? undefined : given.reason };
  const isStale = request.revision !== undefined && request.revision !== history.length;
  const fits = { sign: history.length === 0, confirm: !docket.isReplaced, correct: precedent.length > 0 };
  if (isStale || !fits[request.action]) throw alreadySigned(file, docket);
  if (file.result.verdict === 'unconfirmed' && !hasEnded(file.audit)) {
    throw new ConflictError(
      `Case ${file.result.id} may yet be confirmed or cleared. Wait for its audit to end.`,
    );
  }
  return request.action === 'confirm' ? confirmation(request, signing) : signOff(request, signing);
}

function confirmation(request: SignOffRequest, { file, docket, actor, at, guards }: Signing): Step {
  const { decision, reason, noticeReasons, offer } = request;
  const { signOff: first, finalAt } = standingOf(docket.history);
  if (!first || finalAt !== undefined) throw alreadySigned(file, docket);
  if (isSamePerson(first, actor))
    throw new ConflictError(`The second reviewer must be someone other than ${first.by}.`);
  if (shareOneKeyMaker(first, actor))
    guards.raise('One person made the keys of both reviewers, so nothing shows that they are two people.');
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

function signOff(request: SignOffRequest, signing: Signing): SignOff {
  const { file, docket, precedent, actor, at, config, guards } = signing;
  const { decision, reason, action } = request;
  const { audit, spec, result } = file;
  const { elsewhere } = docket;
  const earlier = standingOf(precedent).signOff;
  const draft = result.draft.decision;
  const offer = offerFor(request, file, earlier?.offer);
  const adoptsDraft = offer ? isSameOffer(offer, draftedOffer(file)) : decision === draft;
  const overrides = !adoptsDraft && (draft === 'approve' || draft === 'deny');
  const escalated = concernsAbout(result).length > 0;

  const agrees = elsewhere?.decision === decision && isSameOffer(elsewhere.offer, offer);
  const repeats = action === 'sign' && agrees && elsewhere.final;
  if (action === 'sign' && elsewhere && !agrees)
    guards.raise(`Case ${result.id} was ${stateSignedOff(elsewhere)}. A different decision is a correction.`);
  const need = [
    action === 'correct' && 'to correct a sign-off',
    escalated && 'to decide an escalated case',
    overrides && `to override the draft, which is to ${draft}`,
    !adoptsDraft && 'where the model drafted no decision',
  ].find((cause) => cause !== false);
  if (need !== undefined && reason === undefined)
    throw new InputError(`Case ${result.id}: a reason is required ${need}.`);
  checkNoticeReasons(file, decision, request.noticeReasons);
  const completed = request.completedOn ?? earlier?.completedOn ?? completedOn(file);
  if (request.completedOn !== undefined && completed > dayIn(config.creditor.timeZone, at)) {
    throw new InputError(
      `The application cannot have been complete on ${completed}, which is in the future.`,
    );
  }

  const needsNotice = decision !== 'approve' && config.creditor.domains.includes(spec.domain);
  // One person may not undo what took two.
  const tookTwo = !repeats && precedent.some((step) => step.type === 'sign-off' && step.needsSecond);
  return {
    type: 'sign-off',
    ...actor,
    at,
    decision,
    reason,
    offer,
    principalReasons: needsNotice ? reasonsFor(request, signing, { adoptsDraft, repeats }) : undefined,
    completedOn: completed,
    corrects: earlier !== undefined && !repeats,
    ...(elsewhere && (repeats ? { repeats: elsewhere } : { replaces: elsewhere })),
    draft,
    verdict: result.verdict,
    escalated,
    overrides,
    needsSecond: config.review.secondReviewer && (overrides || escalated || tookTwo),
    auditEnded: hasEnded(audit),
  };
}

function reasonsFor(
  request: SignOffRequest,
  { file, precedent, guards }: Signing,
  { adoptsDraft, repeats }: { adoptsDraft: boolean; repeats: boolean },
): SignOff['principalReasons'] {
  const { decision, reason, noticeReasons } = request;
  const earlier = standingOf(precedent).signOff;
  // The reason for mending a date or a term is no reason for the decision, so sound ones carry over.
  const kept = earlier?.decision === decision && noticeReasons.length === 0 && earlier.principalReasons;
  const chosen =
    kept && faultInReasons(file.spec, kept.reasons) === undefined
      ? { ...kept, internal: areInternal(precedent) }
      : principalReasonsFor(file, { adoptsDraft, reason, noticeReasons });
  // The notice belongs to the audit in which the decision stands.
  if (repeats) return chosen;
  const lacking = `Case ${file.result.id} needs reasons for the applicant, apart from the internal reason.`;
  if (chosen.internal)
    guards.raise(`${lacking} Without them its notice prints "${chosen.reasons.join(' ')}".`, InputError);
  else if (chosen.reasons.length === 0) guards.raise(`${lacking} Without them it has no notice.`, InputError);
  return chosen;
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
  guards = new Guards(oversight.config, request),
): Promise<ReviewState> {
  const { reviews, config } = oversight;
  const docket = await reviews.dockets.read(file);
  const { elsewhere, history } = docket;
  const precedent = elsewhere ? await reviews.history(elsewhere.auditId, elsewhere.index) : history;
  const step = stepFor(request, { file, docket, precedent, actor, at: oversight.now(), config, guards });
  const signed = await reviews.append(file, docket, step);
  if (!signed) throw alreadySigned(file, await reviews.dockets.read(file));
  const state = reviewStateOf(file, signed);
  return { ...state, warnings: [...guards.warnings, ...state.warnings] };
}
