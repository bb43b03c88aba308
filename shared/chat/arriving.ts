import type { ChatContext } from './context.js';
import { arrivingKey } from './conversation-store.js';
import type { Answer, Conversation, Message } from './conversation.js';
import { storeMessage, submitAudit } from './message-audits.js';

/** Each write holds the whole text so far, so they are spaced. */
const WRITE_EVERY_MS = 100;
const PULSE_MS = 5000;
/** A reply with no pulse for this long has lost its server. */
const STOPPED_AFTER_MS = 20_000;

const SERVER_STOPPED = 'The server stopped before the reply was finished.';

/** Stores the reply's `text` so far, and only then calls `deliver`. Deliveries keep their order. */
export type Show = (text: string, deliver: () => void) => void;

/** A reply on its way. Its words are stored before they are shown, so a crash loses none that were seen. */
export class ArrivingReply {
  private text = '';
  private waiting: (() => void)[] = [];
  private writing = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private writtenAt = -Infinity;
  private readonly key: string;

  private constructor(
    private readonly context: ChatContext,
    private readonly conversation: Conversation,
    private readonly position: number,
  ) {
    this.key = arrivingKey(conversation.id, position);
  }

  static async open(
    context: ChatContext,
    conversation: Conversation,
    { position, model }: { readonly position: number; readonly model: string },
  ): Promise<ArrivingReply> {
    const reply = new ArrivingReply(context, conversation, position);
    const record = { conversationId: conversation.id, position, model, text: '' };
    await context.store.arriving.insert(reply.key, { ...record, aliveAt: context.runtime.clock.now() });
    return reply;
  }

  /** Runs `respond`, stores its answer, and queues the audit. */
  async receive(respond: (show: Show) => Promise<Answer>): Promise<Message> {
    const { context, conversation, position } = this;
    const pulse = setInterval(() => {
      this.writeSoon();
    }, PULSE_MS);
    const answer = await respond((text, deliver) => {
      this.text = text;
      this.waiting.push(deliver);
      this.writeSoon();
    }).finally(() => {
      clearInterval(pulse);
      clearTimeout(this.timer);
      return this.writing;
    });
    const stored = await storeMessage(context, conversation, { ...answer, position });
    if (stored.text === answer.text) for (const deliver of this.waiting) deliver();
    await context.store.arriving.delete(this.key);
    return submitAudit(context, conversation, stored);
  }

  private writeSoon(): void {
    this.timer ??= setTimeout(
      () => {
        this.timer = undefined;
        this.writtenAt = performance.now();
        // After a write that fails, its words wait for the next.
        this.writing = this.writing.then(() => this.write()).catch(() => undefined);
      },
      Math.max(0, this.writtenAt + WRITE_EVERY_MS - performance.now()),
    );
  }

  private async write(): Promise<void> {
    const { store, runtime } = this.context;
    const [text, count] = [this.text, this.waiting.length];
    const saved = await store.arriving.update(this.key, (current) =>
      current && !current.isAbandoned ? { ...current, text, aliveAt: runtime.clock.now() } : undefined,
    );
    if (saved && !saved.isAbandoned) for (const deliver of this.waiting.splice(0, count)) deliver();
  }
}

/** Stores and audits what had arrived of each reply whose server stopped. */
export async function keepAbandonedReplies(context: ChatContext): Promise<void> {
  const { store, runtime } = context;
  for await (const { key } of store.arriving.scan()) {
    // The mark comes first, so that a server that was only slow shows nothing more.
    const left = await store.arriving.update(key, (current) =>
      current && runtime.clock.now() - current.aliveAt >= STOPPED_AFTER_MS
        ? { ...current, isAbandoned: true }
        : undefined,
    );
    if (!left?.isAbandoned) continue;
    const { conversationId, position, model, text } = left;
    const conversation = await store.find(conversationId);
    if (conversation) {
      const draft = {
        role: 'assistant',
        position,
        model,
        text,
        outcome: 'failed',
        error: SERVER_STOPPED,
      } as const;
      await submitAudit(context, conversation, await storeMessage(context, conversation, draft));
    }
    await store.arriving.delete(key);
  }
}
