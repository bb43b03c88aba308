import { wrapped } from '../../shared/reports/parts/terminal.js';
import { stateSignedOff, type SignedOff, type Step } from '../../shared/review/history.js';
import type { Offer } from '../../shared/review/notice-record.js';
import type { ReviewState } from '../../shared/review/review-state.js';
import { whole } from '../../shared/support/wording.js';

export const bullets = (texts: readonly string[]): string[] => texts.flatMap((text) => wrapped(text, '  - '));

/** For a row of a list of cases in `auditId`. */
export function stateDecision(signedOff: SignedOff | undefined, auditId: string): string {
  if (!signedOff) return '';
  const { decision, by, final } = signedOff;
  const where = signedOff.auditId === auditId ? '' : ` in ${signedOff.auditId}`;
  return `${decision} by ${by}${where}${final ? '' : ', unconfirmed'}`;
}

const stateOffer = ({ amount, rate, terms }: Offer): string =>
  [amount !== undefined && `$${whole(amount)}`, rate !== undefined && `${rate}%`, terms]
    .filter(Boolean)
    .join(', ');

function stateStep(step: Step): string {
  const key = step.accountName === undefined ? '' : ` (through ${step.accountName})`;
  const who = `${step.at.slice(0, 16).replace('T', ' ')} UTC, ${step.by}${key}`;
  if (step.type === 'notice')
    return step.reissue === undefined
      ? `${who} made a notice (${step.format}).`
      : `${who} reissued the notice (${step.format}). Reason: ${step.reissue}`;
  const reason = step.reason === undefined ? '' : ` Reason: ${step.reason}`;
  if (step.type === 'confirmation') return `${who} confirmed: ${step.decision}.${reason}`;
  const offer = step.offer ? ` (${stateOffer(step.offer)})` : '';
  return `${who} ${step.corrects ? 'corrected it to' : 'signed off'}: ${step.decision}${offer}${step.overrides ? ', overriding the draft' : ''}.${reason}`;
}

function forApplicant({ offer, noticeReasons, noticeFault, reasonsAreInternal }: ReviewState): string[] {
  const label = `Reason for the applicant${reasonsAreInternal ? ', which is the internal one' : ''}`;
  return [
    ...(offer ? [`Offer to the applicant: ${stateOffer(offer)}`] : []),
    ...(noticeFault === undefined
      ? noticeReasons.map((reason) => `${label}: ${reason}`)
      : [`No notice can be made yet: ${noticeFault}. Sign again with --correct and --notice-reason.`]),
  ];
}

function stateOthers({ elsewhere, replaced, setAside }: ReviewState): string[] {
  const lines = [
    elsewhere &&
      `The application was ${stateSignedOff(elsewhere)}${replaced ? ', which took the place of this decision' : ''}.`,
    setAside?.retriedIn !== undefined &&
      `${setAside.by} had it audited again, in audit ${setAside.retriedIn}.`,
    setAside?.reason !== undefined && `${setAside.by} dismissed it, undecided. Reason: ${setAside.reason}`,
  ];
  return lines.filter((line) => typeof line === 'string');
}

export function describeReview(state: ReviewState): string[] {
  const { caseId, stage, dueOn, history, revision } = state;
  const next: Record<ReviewState['stage'], string> = {
    escalated: `is escalated, and needs a decision with a reason by ${dueOn ?? ''}`,
    unaudited: `was not audited, and needs a retry or a decision with a reason by ${dueOn ?? ''}`,
    ready: `needs a decision by ${dueOn ?? ''}`,
    'second-review': `needs a second reviewer, who signs with --confirm --revision ${revision}`,
    'notice-due': `is decided, and its notice is due on ${dueOn ?? ''}`,
    closed: 'is closed',
  };
  return [
    `Case ${caseId} ${next[stage]}.`,
    ...bullets([...history.map(stateStep), ...stateOthers(state), ...forApplicant(state)]),
  ];
}
