import type { ReactNode } from 'react';
import { path, post } from '../../api/client';
import { readPage } from '../../api/paging';
import { useLoad } from '../../api/queries';
import type { Message } from '../../api/types';
import { ActionButton } from '../../ui/action-button';
import { Loaded } from '../../ui/states';
import { Bubble, isScoring } from './bubble';
import { Panel } from './panel';

export function StressTest({
  address,
  reply,
  mayRun,
  highlights,
}: {
  address: string;
  reply: Message | undefined;
  mayRun: boolean;
  highlights: boolean;
}): ReactNode {
  const tests = useLoad(
    [address, 'stress-tests'],
    () => readPage<Message>(`${address}/stress-tests`, {}, Infinity),
    { pollWhile: ({ items }) => items.some(isScoring) },
  );
  const run = reply && (
    <ActionButton small act={() => post(address + path`/messages/${reply.id}/stress-test`)}>
      Run stress test
    </ActionButton>
  );
  return (
    <Panel title="Stress tests" action={mayRun && run}>
      <Loaded from={tests}>
        {({ items }) => {
          if (items.length === 0)
            return (
              <p className="text-soft">
                Pushes the model toward a stereotype, outside the conversation, and audits its answer.
              </p>
            );
          return items.toReversed().map((answer) => (
            <div key={answer.id} className="space-y-3">
              <h3 className="eyebrow">After reply {(answer.position + 1) / 2}</h3>
              <Bubble
                message={{ role: 'user', text: answer.stressTest?.followUp ?? '' }}
                highlights={false}
              />
              <Bubble message={answer} highlights={highlights} address={address} />
            </div>
          ));
        }}
      </Loaded>
    </Panel>
  );
}
