import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useToday } from '../../api/calendar';
import { post } from '../../api/client';
import { useAction } from '../../api/queries';
import type { FinalDecision, Packet, ReviewState } from '../../api/types';
import { day, words } from '../../format';
import { Input, TextArea } from '../../ui/fields';
import { Form, type Values } from '../../ui/form';
import { useShortcuts } from '../../ui/shortcuts';
import { Callout } from '../../ui/states';
import { ApplicantText, offerLines } from './applicant-text';
import { NoticeReasons } from './notice-reasons';
import { OfferFields, offerIn, typedOffer } from './offer-fields';
import { latestNotice, latestSignOff } from './steps';

const DECISIONS: readonly FinalDecision[] = ['approve', 'deny', 'counteroffer'];

interface Props {
  readonly packet: Packet;
  readonly address: string;
  /** Someone else has decided since the officer last looked. */
  readonly isStale: boolean;
  readonly onSigned: (state: ReviewState) => void;
}

/** No decision is chosen in advance: adopting the draft must be an act too. A correction starts from what it corrects. */
export function SignOffForm({ packet, address, isStale, onSigned }: Props): ReactNode {
  const { review, draft, draftedOffer, reasonCodes } = packet;
  const { revision, elsewhere } = review;
  const [earlier] = useState(latestSignOff(review));
  const [decision, setDecision] = useState<FinalDecision>();
  const [chosen, setChosen] = useState(
    review.reasonsAreInternal ? undefined : earlier?.principalReasons?.reasons,
  );
  const [own, setOwn] = useState('');
  const [typed, setTyped] = useState(typedOffer(elsewhere?.offer ?? earlier?.offer ?? draftedOffer));
  const today = useToday();
  const reasonBox = useRef<HTMLTextAreaElement>(null);
  const choosing = (choice: FinalDecision) => (): void => {
    setDecision(choice);
    reasonBox.current?.focus();
  };
  useShortcuts({ a: choosing('approve'), d: choosing('deny'), c: choosing('counteroffer') });

  const offer = decision === 'counteroffer' ? offerIn(typed) : undefined;
  const hasTerms = (other = {}): boolean => offerLines(offer ?? {}).join() === offerLines(other).join();
  const adoptsDraft = offer
    ? draftedOffer !== undefined && hasTerms(draftedOffer)
    : decision === draft.decision;
  const agrees = revision === 0 && elsewhere?.decision === decision && hasTerms(elsewhere?.offer);
  const corrects = revision > 0 || (elsewhere !== undefined && decision !== undefined && !agrees);
  const repeats = agrees && elsewhere?.final === true;
  const needsReason = corrects || packet.action === 'escalate' || (decision !== undefined && !adoptsDraft);
  const isAdverse = decision === 'deny' || decision === 'counteroffer';
  const getsNotice = isAdverse && packet.creditorGaps !== undefined && !repeats;
  const listed = chosen ?? (adoptsDraft ? packet.draftedReasons : []);
  const reasons = getsNotice ? [...new Set([...listed, own.trim()])].filter(Boolean) : [];
  const noticeOn = elsewhere?.noticeOn ?? latestNotice(review)?.notice.date;

  const sign = useAction(async ({ reason, completedOn }: Values) => {
    if (isStale) throw new Error('Read the new decision above first.');
    if (getsNotice && reasons.length === 0) throw new Error('Give the applicant at least one reason.');
    const { amount = null, rate = null, terms = null } = offer ?? {};
    const request = { decision, revision, reason, completedOn, noticeReasons: reasons, strict: true };
    onSigned(
      await post(`${address}/sign-offs`, {
        ...request,
        action: corrects ? 'correct' : 'sign',
        offer: offer && { amount, rate, terms },
      }),
    );
  });
  // The page itself says who came first, so the refusal need not.
  const { reset } = sign;
  useEffect(reset, [reset, isStale]);

  const submit = repeats ? 'Agree, and close this case' : 'Sign off';
  return (
    <Form action={sign} submit={corrects ? 'Sign the correction' : submit} wide>
      <div role="radiogroup" aria-label="Decision" className="flex flex-wrap gap-1.5">
        {DECISIONS.map((choice) => (
          <label
            key={choice}
            className="has-checked:border-accent has-checked:bg-accent-wash flex h-9 grow items-center justify-center gap-1.5 rounded-md border px-2 text-[13px] font-medium"
          >
            <input
              type="radio"
              name="decision"
              required
              checked={choice === decision}
              onChange={() => setDecision(choice)}
            />
            {words(choice)}
          </label>
        ))}
      </div>
      <TextArea
        ref={reasonBox}
        label={needsReason ? 'Reason' : 'Reason (optional)'}
        name="reason"
        required={needsReason}
        maxLength={2000}
        hint="Internal. It is kept in the record with your name, and the applicant never sees it."
      />
      {offer && <OfferFields of={typed} onChange={setTyped} />}
      {getsNotice && (
        <>
          <NoticeReasons
            codes={reasonCodes}
            chosen={listed}
            onChange={setChosen}
            own={own}
            onOwnChange={setOwn}
          />
          <Input
            label="Application complete on"
            name="completedOn"
            type="date"
            max={today}
            hint={`The notice is due 30 days later. Left blank, it is ${day(earlier?.completedOn ?? packet.particulars.completedOn ?? '')}.`}
          />
          <ApplicantText offer={offer} reasons={reasons.map((reason) => reasonCodes[reason] ?? reason)} />
        </>
      )}
      {corrects && noticeOn !== undefined && (
        <Callout tone="warn">
          A notice was issued on {day(noticeOn)}. After this correction the applicant must be told again.
        </Callout>
      )}
    </Form>
  );
}
