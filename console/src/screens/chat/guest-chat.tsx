import { useRef, useState, type ReactNode } from 'react';
import { post } from '../../api/client';
import { useAction } from '../../api/queries';
import type { GuestExchange, GuestPass } from '../../api/types';
import { counted } from '../../format';
import { LinkButton } from '../../ui/button';
import { Composer } from './composer';
import { Thread } from './thread';

/** The pass and the messages are held in memory alone, so leaving the page forgets them. */
export function GuestChat(): ReactNode {
  const pass = useRef<string>(undefined);
  const [exchange, setExchange] = useState<GuestExchange>();
  const send = useAction(async (text: string) => {
    pass.current ??= (await post<GuestPass>('/auth/guests')).pass;
    setExchange(await post<GuestExchange>('/auth/guests/messages', { pass: pass.current, text }));
  });
  const waiting = send.isPending ? [{ role: 'user', text: send.variables } as const] : [];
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
      <Composer send={send} disabled={exchange?.remaining === 0} />
    </main>
  );
}
