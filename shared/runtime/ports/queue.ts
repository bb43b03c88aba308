import { z } from 'zod';

/** Small audits travel apart from batches, so that a person waiting for one never queues behind a file. */
export const laneSchema = z.enum(['interactive', 'batch']);
export type Lane = z.infer<typeof laneSchema>;

const envelope = {
  auditId: z.string(),
  lane: laneSchema,
  /** The invocations that led to this message, one from another. */
  hops: z.int().nonnegative(),
};

export const messageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('advance'), ...envelope }),
  z.object({ type: z.literal('task'), ...envelope, round: z.int(), position: z.int() }),
]);
export type Message = z.infer<typeof messageSchema>;

/** Delivers each message at least once, as a rule; perhaps twice, late or out of order. */
export interface Queue {
  /** The longest chain of invocations that the platform lets run. */
  readonly maxHops: number;

  /** The messages of one call share an audit and a lane. A queue may read them lazily. */
  send(messages: Iterable<Message>): Promise<void>;

  /** Whether a message of this audit is waiting or being handled, or `undefined` if the queue cannot tell. */
  holds(auditId: string): Promise<boolean | undefined>;
}

export interface MessageHandler {
  /** Throws to have the message delivered again. `deadline` is the time by which it must return. */
  handle(message: Message, deadline?: number): Promise<void>;

  /** Takes a message that failed on every delivery. */
  abandon(message: Message, cause: string): Promise<void>;
}
