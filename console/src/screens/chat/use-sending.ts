import { useState } from 'react';
import { ApiError, path, request } from '../../api/client';
import { readEvents } from '../../api/events';
import { queryClient, useAction, type Action } from '../../api/queries';
import type { Message } from '../../api/types';

/** An exchange that this page is receiving. */
export interface Streaming {
  readonly conversationId: string;
  readonly prompt: Message;
  readonly reply: string;
}

/** `open` gives the conversation to write in, and may have to make it. */
export function useSending(open: () => Promise<string>): {
  send: Action<string, void>;
  streaming: Streaming | undefined;
} {
  const [streaming, setStreaming] = useState<Streaming>();
  const send = useAction(async (text: string) => {
    const conversationId = await open();
    try {
      const response = await request('POST', path`/v1/conversations/${conversationId}/messages`, {
        text,
        stream: true,
      });
      for await (const { name, data } of readEvents(response)) {
        if (name === 'done') return;
        if (name === 'prompt') setStreaming({ conversationId, prompt: data as Message, reply: '' });
        if (name === 'text')
          setStreaming((so) => so && { ...so, reply: so.reply + (data as { text: string }).text });
      }
      throw new ApiError(0, 'The reply broke off. Whatever arrived is in the conversation.');
    } finally {
      // The stored messages take over before the streamed ones go, so that nothing flickers.
      await queryClient.invalidateQueries({ queryKey: ['messages', conversationId] });
      setStreaming(undefined);
    }
  });
  return { send, streaming };
}
