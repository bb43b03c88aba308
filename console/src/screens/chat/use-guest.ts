import type { UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import { ApiError, post } from '../../api/client';
import { useLoad } from '../../api/queries';
import type { GuestPass, Message } from '../../api/types';
import { isUnsettled, type Stored } from './use-messages';
import { useSending } from './use-sending';

/** In the tab's own storage, a pass outlives a reload, and goes when the tab is closed. */
const KEY = 'evenhand.guest';

type History = Stored & Pick<GuestPass, 'remaining'>;

export function useGuest(): ReturnType<typeof useSending> & { history: UseQueryResult<History | null> } {
  const [pass, setPass] = useState(() => sessionStorage.getItem(KEY));

  async function read(): Promise<History | null> {
    try {
      const { messages, ...rest } = await post<Omit<History, 'items'> & { messages: Message[] }>(
        '/auth/guests/history',
        { pass },
      );
      return { ...rest, items: messages };
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 403)) throw error;
      // The pass has expired, so the next message starts afresh.
      sessionStorage.removeItem(KEY);
      setPass(null);
      return null;
    }
  }

  const history = useLoad(['messages', pass], read, {
    enabled: pass !== null,
    pollWhile: (stored) => stored !== null && isUnsettled(stored),
  });
  const sending = useSending(async () => {
    const key = pass ?? (await post<GuestPass>('/auth/guests')).pass;
    sessionStorage.setItem(KEY, key);
    setPass(key);
    return { key, pass: key, address: '/auth/guests/messages' };
  });
  return { ...sending, history };
}
