import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { path, post } from '../../api/client';
import { useMe } from '../../api/me';
import { useAction } from '../../api/queries';
import type { Packet, ReviewState, SignedOff } from '../../api/types';
import { day, moment } from '../../format';
import { Status } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Callout, Problem } from '../../ui/states';
import { ApplicantText, offerLines } from './applicant-text';
import { casePath } from './queue-table';
import { SignOffForm } from './sign-off-form';
import { latestSignOff } from './steps';

const NOUNS = { approve: 'approval', deny: 'denial', counteroffer: 'counteroffer' };

interface Props {
  readonly packet: Packet;
  readonly address: string;
}

/** The button that was pressed may be a screen further down. */
function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

const editionOf = (review: ReviewState): string => `${latestSignOff(review)?.at}/${review.elsewhere?.at}`;

/** Nothing can be signed or confirmed over a decision that arrived unseen, and what was typed stays. */
export function Decision({ packet, address }: Props): ReactNode {
  const { review } = packet;
  const { elsewhere, setAside } = review;
  const signOff = latestSignOff(review);
  const [seen, setSeen] = useState([editionOf(review)]);
  const [isWriting, setWriting] = useState(!signOff);
  const see = (state: ReviewState): void => setSeen([...seen, editionOf(state)]);
  const isStale = !seen.includes(editionOf(review));
  const latest = review.replaced || !signOff ? elsewhere : signOff;
  return (
    <>
      {isStale && latest && (
        <div role="alert" ref={bringIntoView}>
          <Callout tone="warn">
            <p>
              {latest.by} signed off while you had this open: {latest.decision}. Nothing of yours was recorded
              {isWriting && ', and what you typed is still below'}.
            </p>
            <Button small onClick={() => see(review)}>
              I have read the new decision
            </Button>
          </Callout>
        </div>
      )}
      {elsewhere && <Elsewhere of={elsewhere} replaced={review.replaced} />}
      {setAside && (
        <Callout>
          {setAside.retriedIn === undefined ? (
            `${setAside.by} dismissed this case, undecided: ${setAside.reason ?? ''}`
          ) : (
            <Link to={path`/audits/${setAside.retriedIn}`} className="underline">
              {setAside.by} had this case audited again.
            </Link>
          )}
        </Callout>
      )}
      {signOff && !review.replaced && (
        <Standing
          key={signOff.at}
          {...{ packet, address, isStale }}
          onCorrect={isWriting || elsewhere ? undefined : () => setWriting(true)}
        />
      )}
      {(isWriting || !signOff) && (
        <Card
          title={signOff ? 'Correct the decision' : 'Your decision'}
          actions={
            signOff && (
              <Button small onClick={() => setWriting(false)}>
                Cancel
              </Button>
            )
          }
        >
          <SignOffForm
            {...{ packet, address, isStale }}
            onSigned={(state) => {
              see(state);
              setWriting(false);
            }}
          />
        </Card>
      )}
    </>
  );
}

function Elsewhere({ of: signedOff, replaced }: { of: SignedOff; replaced: boolean }): ReactNode {
  const { decision, by, at, final, offer = {}, noticeOn } = signedOff;
  return (
    <Card title={replaced ? 'Corrected in another audit' : 'Decided in another audit'}>
      <p className="flex flex-wrap items-center gap-2">
        <Status of={decision} /> {by}, {moment(at)}
      </p>
      <p className="text-soft text-[13px] whitespace-pre-line">
        {[
          ...offerLines(offer),
          !final && 'It awaits a second reviewer.',
          noticeOn !== undefined && `Its notice was issued on ${day(noticeOn)}.`,
          'This is the same application, so a different decision is a correction.',
        ]
          .filter(Boolean)
          .join('\n')}
      </p>
      <Link to={casePath(signedOff)} className="link">
        Open that case
      </Link>
    </Card>
  );
}

function Standing({
  packet: { review },
  address,
  isStale,
  onCorrect,
}: Props & { readonly isStale: boolean; readonly onCorrect?: () => void }): ReactNode {
  const { stage, revision, offer, noticeReasons, noticeFault, reasonsAreInternal, warnings } = review;
  const me = useMe();
  const signOff = latestSignOff(review);
  const confirm = useAction(() =>
    post(`${address}/sign-offs`, { action: 'confirm', decision: signOff?.decision, revision, strict: true }),
  );
  if (!signOff) return null;
  const { decision, by, account, person = account, reason, principalReasons, repeats } = signOff;
  const isMine = account === me.id || person === (me.person ?? me.id);
  const getsNotice = principalReasons !== undefined && !repeats;
  return (
    <Card title="Decision" actions={<Status of={stage} />}>
      <p role="status" className="flex flex-wrap items-center gap-2">
        <Status of={decision} /> Signed off by {by}
      </p>
      {stage === 'second-review' && reason !== undefined && (
        <p className="text-[13px] whitespace-pre-wrap">
          <span className="text-soft">Internal reason:</span> {reason}
        </p>
      )}
      {getsNotice ? (
        <ApplicantText offer={offer} reasons={noticeReasons} />
      ) : (
        offer && <p className="text-[13px] whitespace-pre-line">{offerLines(offer).join('\n')}</p>
      )}
      {getsNotice && (noticeFault !== undefined || reasonsAreInternal) && (
        <Callout tone="warn">
          No notice can be made: {noticeFault ?? "its only reason is the reviewer's internal one"}. Correct
          the decision, with reasons for the applicant.
        </Callout>
      )}
      {warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      {stage === 'second-review' && isMine && (
        <p className="text-soft">It becomes final when someone else confirms it.</p>
      )}
      <Problem error={confirm.error} />
      <div className="flex flex-wrap gap-2 empty:hidden">
        {stage === 'second-review' && !isMine && (
          <Button look="primary" busy={confirm.isPending} disabled={isStale} onClick={() => confirm.mutate()}>
            Confirm the {NOUNS[decision]}
          </Button>
        )}
        {onCorrect && <Button onClick={onCorrect}>Correct</Button>}
      </div>
    </Card>
  );
}
