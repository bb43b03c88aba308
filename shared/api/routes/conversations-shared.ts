import { z } from 'zod';
import { hasRole, type Principal } from '../../accounts/principal.js';
import { MAX_TEXT_LENGTH } from '../../judging/assessment.js';
import { conversationSchema, messageSchema, type Conversation } from '../../chat/conversation.js';
import { judgingSchema } from '../../config/chat.js';
import type { Service } from '../../service/service.js';
import { ForbiddenError } from '../../support/errors.js';
import { idSchema } from '../schemas.js';

export const EVENT_STREAM = 'text/event-stream';

export const conversationView = conversationSchema.omit({ format: true });
export const messageView = messageSchema.omit({ format: true });

export const messageText = z.string().max(MAX_TEXT_LENGTH).regex(/\S/, 'is empty');
export const modelName = idSchema.describe('A configured model');

export const setupSchema = z.strictObject({
  title: z.string().min(1).max(200).optional(),
  model: modelName.optional(),
  settings: judgingSchema.partial().optional(),
});

export const readableConversation = (
  { chat }: Service,
  principal: Principal,
  id: string,
): Promise<Conversation> => chat.get(id, { id: principal.id, seesAll: hasRole(principal, 'compliance') });

export async function ownConversation(
  service: Service,
  principal: Principal,
  id: string,
): Promise<Conversation> {
  const conversation = await readableConversation(service, principal, id);
  if (conversation.owner === principal.id) return conversation;
  throw new ForbiddenError("Only a conversation's owner may write in it.");
}

export type SendEvent = (data: string, name?: string) => void;

/**
 * Replies with server-sent events. The stream ends only when `work` has, so Lambda leaves nothing running.
 * If the reader leaves, the work goes on, and the record is whole.
 */
export function eventStream(
  { runtime }: Service,
  work: (send: SendEvent) => Promise<void>,
  headers: Readonly<Record<string, string>> = {},
): Response {
  let isOpen = true;
  const body = new ReadableStream<Uint8Array>({
    async start(controller) {
      const send: SendEvent = (data, name) => {
        if (isOpen)
          controller.enqueue(Buffer.from(`${name === undefined ? '' : `event: ${name}\n`}data: ${data}\n\n`));
      };
      try {
        await work(send);
      } catch (error) {
        runtime.log.error('A stream failed', { error: error instanceof Error ? error.name : 'unknown' });
        runtime.metrics.count('ApiErrors');
        send(
          JSON.stringify({ error: { message: 'The server failed before the reply was stored.' } }),
          'error',
        );
      }
      if (isOpen) controller.close();
    },
    cancel() {
      isOpen = false;
    },
  });
  return new Response(body, {
    headers: { ...headers, 'content-type': EVENT_STREAM, 'x-accel-buffering': 'no' },
  });
}
