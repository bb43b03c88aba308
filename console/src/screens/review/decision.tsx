import { useState, type ReactNode } from 'react';
import { post } from '../../api/client';
import type { Packet } from '../../api/types';
import { ActionButton } from '../../ui/action-button';
import { Status } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Bullets, Card } from '../../ui/card';
import { useMe } from '../../api/me';
import { Callout } from '../../ui/states';
import { SignOffForm } from './sign-off-form';

export function Decision({ packet, address }: { packet: Packet; address: string }): ReactNode {
  const { stage, history, revision, noticeReasons, noticeFault } = packet.review;
  const [isCorrecting, setCorrecting] = useState(false);
  const me = useMe();
  const signOff = history.findLast((step) => step.type === 'sign-off');
  if (!signOff || isCorrecting) {
    return (
      <Card
        title={signOff ? 'Correct the decision' : 'Your decision'}
        actions={
          signOff && (
            <Button small onClick={() => setCorrecting(false)}>
              Cancel
            </Button>
          )
        }
      >
        <SignOffForm packet={packet} address={address} />
      </Card>
    );
  }
  const { decision, by, account } = signOff;
  return (
    <Card title="Decision" actions={<Status of={stage} />}>
      <p role="status" className="flex flex-wrap items-center gap-2">
        <Status of={decision} /> Signed off by {by}
      </p>
      {noticeReasons.length > 0 && <Bullets of={noticeReasons} />}
      {noticeFault && (
        <Callout tone="warn">No notice can be made: {noticeFault}. Correct the decision.</Callout>
      )}
      {stage === 'second-review' && account === me.id && (
        <p className="text-soft">It becomes final when someone else confirms it.</p>
      )}
      <div className="flex flex-wrap gap-2">
        {stage === 'second-review' && account !== me.id && (
          <ActionButton
            look="primary"
            act={() => post(`${address}/sign-offs`, { action: 'confirm', decision, revision })}
          >
            Confirm
          </ActionButton>
        )}
        <Button onClick={() => setCorrecting(true)}>Correct</Button>
      </div>
    </Card>
  );
}
