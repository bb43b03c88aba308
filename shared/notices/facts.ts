import { creditorGaps, type Creditor, type CreditorGaps } from '../config/oversight.js';
import { ConflictError, InputError } from '../support/errors.js';
import type { CaseFile } from '../review/case-file.js';
import { answerDueOn } from '../review/deadline.js';
import { standingOf, type Step } from '../review/history.js';
import type { NoticeDetails } from '../review/notice-record.js';
import { faultInReasons, sentenceFor } from '../review/reasons.js';
import type { NoticeFacts, Party } from './template.js';

/** Throws, with the cause, unless a notice may be made. */
export function factsFor(
  file: CaseFile,
  history: readonly Step[],
  details: NoticeDetails,
  settings: { creditor: Creditor; today: string },
): NoticeFacts {
  const { spec, result } = file;
  const { creditor, today } = settings;
  const { signOff, finalAt } = standingOf(history);
  const refuse = (cause: string): ConflictError =>
    new ConflictError(`No notice for case ${result.id}: ${cause}.`);
  if (!creditor.domains.includes(spec.domain))
    throw refuse(`the domain "${spec.domain}" is not among creditor.domains`);
  if (!signOff)
    throw refuse(
      `it has not been signed off${result.verdict === 'flagged' ? ", and as it is flagged it needs a reviewer's reason" : ''}`,
    );
  if (finalAt === undefined) throw refuse('its sign-off awaits a second reviewer');
  if (signOff.decision === 'approve') throw refuse('it was approved');
  const reasons = signOff.principalReasons?.reasons ?? [];
  const fault = faultInReasons(spec, reasons);
  if (fault !== undefined) throw refuse(`${fault}. Correct the sign-off, with reasons for the notice`);

  const { loanAmount } = result.application;
  return {
    ...partiesIn(creditor),
    date: today,
    dueOn: answerDueOn(signOff.completedOn),
    caseId: result.id,
    amountRequested: typeof loanAmount === 'number' ? loanAmount : undefined,
    offer: signOff.offer,
    reasons: reasons.map((reason) => sentenceFor(spec, reason)),
    applicant: details.applicant,
    creditReport: creditReportIn(file, details, creditor),
  };
}

function requireSettings(gaps: CreditorGaps['always']): void {
  if (gaps.length > 0)
    throw new InputError(
      `A notice needs creditor details that the configuration lacks: ${gaps.map(({ setting }) => setting).join(', ')}.`,
    );
}

const asParty = ({ name = '', address = '', phone }: Partial<Party>): Party => ({ name, address, phone });

function partiesIn(creditor: Creditor): Pick<NoticeFacts, 'creditor' | 'agency'> {
  requireSettings(creditorGaps(creditor).always);
  return { creditor: asParty(creditor), agency: asParty(creditor.agency) };
}

function creditReportIn(
  { result }: CaseFile,
  { creditReport, score }: NoticeDetails,
  creditor: Creditor,
): NoticeFacts['creditReport'] {
  if (creditReport === false && score)
    throw new InputError('A credit score cannot be given where no credit report was used.');
  const { creditScore } = result.application;
  const value = score?.value ?? (typeof creditScore === 'number' ? creditScore : undefined);
  const usedScore = value !== undefined || score !== undefined;
  if (!(creditReport ?? usedScore)) return undefined;

  const { date, factors = [] } = score ?? {};
  if (usedScore && (value === undefined || date === undefined || factors.length === 0)) {
    throw new InputError(
      `Case ${result.id} was decided with a credit score, so its notice must give the score, its date and its key ` +
        'factors. Give them (--score-date, --score-factor), or say that no credit report was used (--no-credit-report).',
    );
  }
  const { withReport, withScore } = creditorGaps(creditor);
  requireSettings(usedScore ? [...withReport, ...withScore] : withReport);
  const [bureau, range] = [asParty(creditor.creditBureau), creditor.creditBureau.scoreRange];
  if (value === undefined || date === undefined || !range) return { bureau };
  if (value < range[0] || value > range[1]) {
    throw new InputError(
      `The credit score ${value} is outside the bureau's range, ${range[0]} to ${range[1]}.`,
    );
  }
  return { bureau, score: { value, range, date, factors } };
}
