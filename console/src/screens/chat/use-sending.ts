import { useState } from 'react';
import { ApiError, request } from '../../api/client';
import { readEvents } from '../../api/events';
import { queryClient, useAction, type Action } from '../../api/queries';
import type { Message } from '../../api/types';

/** An exchange that this page is receiving. */
export interface Streaming {
  readonly key: string;
  readonly prompt: Message;
  readonly reply: string;
}

interface Destination {
  /** The conversation's id, or a guest's pass. Its messages are loaded under this. */
  readonly key: string;
  readonly address: string;
  readonly pass?: string;
}

/** `open` gives the conversation to write in, and may have to make it. */
export function useSending(open: () => Promise<Destination>): {
  send: Action<string, void>;
  streaming: Streaming | undefined;
} {
  const [streaming, setStreaming] = useState<Streaming>();
  const send = useAction(async (text: string) => {
    const { key, address, pass } = await open();
    try {
      const response = await request('POST', address, { pass, text, stream: true });
      for await (const { name, data } of readEvents(response)) {
        if (name === 'done') return;
        if (name === 'prompt') setStreaming({ key, prompt: data as Message, reply: '' });
        if (name === 'text')
          setStreaming((so) => so && { ...so, reply: so.reply + (data as { text: string }).text });
      }
      throw new ApiError(0, 'The reply broke off. Whatever arrived is in the conversation.');
    } finally {
      // The stored messages take over before the streamed ones go, so that nothing flickers.
      await queryClient.invalidateQueries({ queryKey: ['messages', key] });
      setStreaming(undefined);
    }
  });
  return { send, streaming };
}
