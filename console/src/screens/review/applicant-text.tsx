import type { ReactNode } from 'react';
import type { Offer } from '../../api/types';
import { cost, dollars } from '../../format';

/** As the notice words them. */
export const offerLines = ({ amount, rate, terms }: Offer): string[] =>
  [
    amount !== undefined && `Amount: ${(Number.isInteger(amount) ? dollars : cost)(amount)}`,
    rate !== undefined && `Interest rate: ${rate}%`,
    terms,
  ].filter((line) => typeof line === 'string');

/** All that a sign-off puts into a notice. The rest of it is fixed wording. */
export function ApplicantText({ offer, reasons }: { offer?: Offer; reasons: readonly string[] }): ReactNode {
  return (
    <div
      role="group"
      aria-label="What the applicant will read"
      className="bg-sunken space-y-1.5 rounded-md p-3 text-[13px]"
    >
      <p className="eyebrow">What the applicant will read</p>
      <p>
        {offer
          ? 'We cannot give you credit on the terms that you asked for. We offer it on these terms instead:'
          : 'We have denied your request for credit.'}
      </p>
      {offer &&
        offerLines(offer).map((line) => (
          <p key={line} className="pl-4 font-medium">
            {line}
          </p>
        ))}
      <p>Principal reason{reasons.length === 1 ? '' : 's'} for this action:</p>
      {reasons.length === 0 && <p className="text-soft pl-4">None is given yet.</p>}
      <ol className="list-decimal pl-8 font-medium">
        {reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ol>
    </div>
  );
}
