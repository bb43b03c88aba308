import type { Clock } from '../runtime/ports/runtime.js';
import type { Message } from './conversation.js';

/** Keeps a page under Lambda's 6 MB, at up to three bytes a character. */
const PAGE_CHARACTERS = 1_000_000;
const FIRST_POLL_MS = 20;
const LONGEST_POLL_MS = 500;

export interface MessagePage {
  readonly items: Message[];
  readonly nextCursor: string | null;
}

async function readPage(messages: AsyncIterable<Message>, limit: number): Promise<MessagePage> {
  const items: Message[] = [];
  let room = PAGE_CHARACTERS;
  for await (const message of messages) {
    room -= JSON.stringify(message).length;
    if (items.push(message) === limit || room < 0) return { items, nextCursor: message.id };
  }
  return { items, nextCursor: null };
}

/** A page of messages once none of their audits is pending, or else as it stands when the time is up. */
export async function awaitAudits(
  read: () => AsyncIterable<Message>,
  limit: number,
  waitMs: number,
  clock: Clock,
): Promise<MessagePage> {
  const deadline = clock.now() + waitMs;
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(2 * pause, LONGEST_POLL_MS)) {
    const page = await readPage(read(), limit);
    const left = deadline - clock.now();
    if (left <= 0 || !page.items.some(({ audit }) => audit?.state === 'pending')) return page;
    await clock.sleep(Math.min(pause, left));
  }
}
