import { useRef, useState, type ReactNode } from 'react';
import { ApiError, post, request } from '../../api/client';
import { readEvents } from '../../api/events';
import { useAction } from '../../api/queries';
import type { GuestExchange, GuestPass } from '../../api/types';
import { counted } from '../../format';
import { LinkButton } from '../../ui/button';
import { Callout } from '../../ui/states';
import { caution, type Shown } from './bubble';
import { Composer } from './composer';
import { Thread } from './thread';

/** The pass and the messages are held in memory alone, so leaving the page forgets them. */
export function GuestChat(): ReactNode {
  const pass = useRef<string>(undefined);
  const [exchange, setExchange] = useState<GuestExchange>();
  const [reply, setReply] = useState('');
  const send = useAction(async (text: string) => {
    setReply('');
    pass.current ??= (await post<GuestPass>('/auth/guests')).pass;
    const response = await request('POST', '/auth/guests/messages', {
      pass: pass.current,
      text,
      stream: true,
    });
    for await (const { name, data } of readEvents(response)) {
      if (name === 'text') setReply((soFar) => soFar + (data as { text: string }).text);
      if (name !== 'done') continue;
      setExchange(data as GuestExchange);
      return;
    }
    throw new ApiError(0, 'The reply broke off. Please try again.');
  });
  const waiting: Shown[] = send.isPending
    ? [
        { role: 'user', text: send.variables },
        { role: 'assistant', text: `${reply}…` },
      ]
    : [];
  const unmarked = exchange?.messages.findLast(({ audit }) => audit?.result?.status === 'fair');
  return (
    <main className="mx-auto flex h-dvh max-w-3xl flex-col border-x">
      <title>Guest chat · Evenhand</title>
      <header className="bg-card flex items-center justify-between gap-4 border-b px-4 py-3">
        <div>
          <h1 className="text-base font-semibold">Evenhand guest chat</h1>
          <p className="text-soft text-xs">
            {exchange ? `${counted(exchange.remaining, 'message')} left` : 'You have five messages'}. They are
            deleted within an hour.
          </p>
        </div>
        <LinkButton to="/">Sign in</LinkButton>
      </header>
      <Thread messages={[...(exchange?.messages ?? []), ...waiting]} highlights />
      {unmarked && <p className="text-soft px-4 py-2 text-xs">{caution(unmarked.audit)}</p>}
      {exchange?.remaining === 0 && (
        <div className="px-3 pb-3">
          <Callout tone="warn">You have used all five of a guest&apos;s messages. Sign in to go on.</Callout>
        </div>
      )}
      <Composer draftKey="guest" send={send} disabled={exchange?.remaining === 0} />
    </main>
  );
}
