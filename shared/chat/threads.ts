import type { Turn } from '../models/request.js';
import type { ConversationStore } from './conversation-store.js';
import type { Conversation } from './conversation.js';
import type { Exchange } from './hosted.js';

/** A client that sends its whole history each time names no conversation, so the history itself is the name. */
export interface Thread {
  readonly owner: string;
  /** The client's own id for the person chatting. */
  readonly user?: string;
  readonly turns: readonly Turn[];
}

const nameOf = ({ user, turns }: Thread): object => ({ user, turns: turns.map(({ text }) => text.trim()) });

/** The conversation that ends with just these turns. */
export async function continuedBy(
  store: ConversationStore,
  thread: Thread,
): Promise<Conversation | undefined> {
  if (thread.turns.length === 0) return undefined;
  const place = await store.findPlace(thread.owner, nameOf(thread));
  const conversation = place && (await store.find(place.conversationId));
  return conversation && 2 * conversation.exchanges === place.position ? conversation : undefined;
}

/** After an exchange that brought no reply, the client will come back with the history that it had before. */
export async function rememberThread(
  store: ConversationStore,
  thread: Thread,
  conversationId: string,
  { prompt, reply }: Exchange,
): Promise<void> {
  const turns = reply && reply.error === undefined ? [...thread.turns, prompt, reply] : thread.turns;
  await store.movePlace(thread.owner, nameOf({ ...thread, turns }), {
    conversationId,
    position: prompt.position + 2,
  });
}
