import type { ReactNode } from 'react';
import { counted } from '../../format';
import { LinkButton } from '../../ui/button';
import { Callout, Problem } from '../../ui/states';
import { caution } from './bubble';
import { Composer } from './composer';
import { Thread } from './thread';
import { useGuest } from './use-guest';
import { withArriving } from './use-messages';

export function GuestChat(): ReactNode {
  const { history, send, streaming } = useGuest();
  const stored = history.data ?? undefined;
  const unmarked = stored?.items.findLast(({ audit }) => audit?.result?.status === 'fair');
  return (
    <main className="mx-auto flex h-dvh max-w-3xl flex-col border-x">
      <title>Guest chat · Evenhand</title>
      <header className="bg-card flex items-center justify-between gap-4 border-b px-4 py-3">
        <div>
          <h1 className="text-base font-semibold">Evenhand guest chat</h1>
          <p className="text-soft text-xs">
            {stored ? `${counted(stored.remaining, 'message')} left` : 'You have five messages'}. They are
            deleted within an hour.
          </p>
        </div>
        <LinkButton to="/">Sign in</LinkButton>
      </header>
      <Thread messages={withArriving(stored, streaming)} highlights />
      <Problem error={history.error} />
      {unmarked && <p className="text-soft px-4 py-2 text-xs">{caution(unmarked.audit)}</p>}
      {stored?.remaining === 0 && (
        <div className="px-3 pb-3">
          <Callout tone="warn">You have used all five of a guest&apos;s messages. Sign in to go on.</Callout>
        </div>
      )}
      <Composer draftKey="guest" send={send} disabled={stored?.remaining === 0} />
    </main>
  );
}
