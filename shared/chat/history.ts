import type { Turn } from '../models/request.js';
import type { ChatContext } from './context.js';
import { messageId } from './conversation-store.js';
import type { Message } from './conversation.js';

const MESSAGES_PER_READ = 50;

/** The latest whole exchanges before `position` that fit the limit. One that was blocked or failed is left out. */
export async function historyBefore(
  { store, config }: ChatContext,
  conversationId: string,
  position: number,
): Promise<Turn[]> {
  const turns: Turn[] = [];
  let room = config.chat.historyLimit;
  let reply: Message | undefined;
  const earlier = store.messages(conversationId, {
    after: messageId(position),
    descending: true,
    limit: MESSAGES_PER_READ,
  });
  for await (const message of earlier) {
    if (message.role === 'assistant') reply = message;
    if (reply?.position !== message.position + 1 || reply.text === '' || reply.error !== undefined) continue;
    room -= message.text.length + reply.text.length;
    if (room < 0) break;
    turns.unshift({ role: 'user', text: message.text }, { role: 'assistant', text: reply.text });
  }
  return turns;
}
