import { useRef, useState, type ReactNode } from 'react';
import { post } from '../../api/client';
import { useAction } from '../../api/queries';
import type { FinalDecision, Packet } from '../../api/types';
import { today, words } from '../../format';
import { Input, TextArea } from '../../ui/fields';
import { Form, numberIn, type Values } from '../../ui/form';
import { useShortcuts } from '../../ui/shortcuts';
import { NoticeReasons } from './notice-reasons';

const DECISIONS: readonly FinalDecision[] = ['approve', 'deny', 'counteroffer'];

function offerIn({ amount, rate, terms }: Values): object | undefined {
  return (amount ?? rate ?? terms) === undefined
    ? undefined
    : { amount: numberIn(amount), rate: numberIn(rate), terms };
}

/** No decision is chosen in advance: adopting the draft must be an act too. */
export function SignOffForm({ packet, address }: { packet: Packet; address: string }): ReactNode {
  const {
    review: { revision },
    draft,
    draftedOffer,
  } = packet;
  const [decision, setDecision] = useState<FinalDecision>();
  const [reasons, setReasons] = useState<string[]>([]);
  const reasonBox = useRef<HTMLTextAreaElement>(null);
  const choosing = (choice: FinalDecision) => (): void => {
    setDecision(choice);
    reasonBox.current?.focus();
  };
  useShortcuts({ a: choosing('approve'), d: choosing('deny'), c: choosing('counteroffer') });

  const isAdverse = decision === 'deny' || decision === 'counteroffer';
  const adoptsDraft =
    decision === undefined ||
    decision === draft.decision ||
    (decision === 'counteroffer' && draftedOffer !== undefined);
  const needsReason = revision > 0 || packet.action === 'escalate' || !adoptsDraft;
  const sign = useAction((values: Values) =>
    post(`${address}/sign-offs`, {
      action: revision === 0 ? 'sign' : 'correct',
      decision,
      revision,
      reason: values.reason,
      completedOn: values.completedOn,
      offer: offerIn(values),
      noticeReasons: isAdverse ? [...reasons, values.ownReason ?? []].flat() : [],
    }),
  );
  return (
    <Form action={sign} submit="Sign off" wide>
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
        hint="Kept in the record with your name."
      />
      {decision === 'counteroffer' && (
        <>
          <div className="grid grid-cols-2 gap-3">
            <Input
              label="Amount ($)"
              name="amount"
              type="number"
              min={1}
              step="any"
              placeholder={draftedOffer?.amount?.toString()}
            />
            <Input
              label="Rate (%)"
              name="rate"
              type="number"
              min={0}
              max={100}
              step="any"
              placeholder={draftedOffer?.rate?.toString()}
            />
          </div>
          <Input label="Other terms" name="terms" />
        </>
      )}
      {isAdverse && (
        <>
          <NoticeReasons
            codes={packet.reasonCodes}
            chosen={reasons}
            onChange={setReasons}
            mayUseDraft={adoptsDraft && packet.action !== 'escalate'}
          />
          <Input
            label="Application complete on"
            name="completedOn"
            type="date"
            max={today()}
            hint="The notice's deadline runs from this day. By default, the audit's."
          />
        </>
      )}
    </Form>
  );
}
