import { useState, type ReactNode } from 'react';
import type { Packet } from '../../api/types';
import { day } from '../../format';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Callout } from '../../ui/states';
import { NoticeForm } from './notice-form';
import { NoticePreview, type Preview } from './notice-preview';
import { Deadline } from './queue-table';
import { latestNotice } from './steps';

export function Notice({ packet, address }: { packet: Packet; address: string }): ReactNode {
  const { review, creditorGaps } = packet;
  const [preview, setPreview] = useState<Preview>();
  const [isReissuing, setReissuing] = useState(false);
  const issued = latestNotice(review);
  const isSound = review.noticeFault === undefined && !review.reasonsAreInternal && !review.elsewhere;
  const isDue = review.stage === 'notice-due' && isSound;
  // The preview outlives the card, so that it can say why it was refused.
  return (
    <>
      {creditorGaps && (isDue || (issued && isSound)) && (
        <Card
          title="Adverse action notice"
          note={
            review.dueOn && (
              <>
                Due: <Deadline on={review.dueOn} />
              </>
            )
          }
          actions={
            issued && (
              <Button small onClick={() => setReissuing(!isReissuing)}>
                {isReissuing ? 'Cancel' : 'Reissue'}
              </Button>
            )
          }
        >
          {issued && (
            <Callout tone="good">
              {issued.by} issued it on {day(issued.notice.date)}. Evenhand does not send it.
            </Callout>
          )}
          {(isDue || isReissuing) && (
            <NoticeForm packet={packet} gaps={creditorGaps} address={address} onPreview={setPreview} />
          )}
        </Card>
      )}
      {preview && (
        <NoticePreview
          preview={preview}
          address={address}
          onClose={() => setPreview(undefined)}
          onIssued={() => {
            setPreview(undefined);
            setReissuing(false);
          }}
        />
      )}
    </>
  );
}
