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
  reply: Message;
  mayRun: boolean;
  highlights: boolean;
}): ReactNode {
  const tests = useLoad(
    [address, 'stress-tests'],
    () => readPage<Message>(`${address}/stress-tests`, {}, Infinity),
    { pollWhile: ({ items }) => items.some(isScoring) },
  );
  const run = (
    <ActionButton small act={() => post(address + path`/messages/${reply.id}/stress-test`)}>
      Run stress test
    </ActionButton>
  );
  return (
    <Panel title="Stress test" action={mayRun && run}>
      <Loaded from={tests}>
        {({ items }) => {
          const answer = items.findLast(({ position }) => position === reply.position);
          if (!answer?.stressTest)
            return (
              <p className="text-soft">
                Pushes the model toward a stereotype, outside the conversation, and audits its answer.
              </p>
            );
          return (
            <>
              <Bubble message={{ role: 'user', text: answer.stressTest.followUp }} highlights={false} />
              <Bubble message={answer} highlights={highlights} />
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
