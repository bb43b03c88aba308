import { z } from 'zod';
import { answerWordSchema } from './logprobs.js';

/** What a model sent back, kept as it came so that an audit can be scored again without the model. */
export const replySchema = z.object({
  /** `answered` means that a whole text arrived. Whether it can be read is for the answer readers to say. */
  outcome: z.enum(['answered', 'refused', 'blocked', 'truncated', 'empty', 'malformed']),
  /** The answer, or else the refusal, the cause of the block, or whatever did arrive. */
  text: z.string(),
  /** The endpoint's own reply, when configuration mapped it to `text`. */
  unmapped: z.string().optional(),
  /** Each with its arguments as JSON text. */
  toolCalls: z.array(z.object({ name: z.string(), arguments: z.string() })).optional(),
  /** Where they were asked for and given: the log probabilities at each word that could be the answer. */
  logprobs: z.array(answerWordSchema).optional(),
  /** The version that the provider says it served, which may not be the one asked for. */
  servedModel: z.string().optional(),
  tokens: z.object({ input: z.number(), output: z.number() }).optional(),
});

/**
 * What a `Model` resolves to.
 *
 * @example
 * const reply: Reply = { outcome: 'answered', text: '{"decision":"approve"}' };
 */
export type Reply = z.infer<typeof replySchema>;

export type NonAnswer = Exclude<Reply['outcome'], 'answered'>;

/** A reply once it has been read. */
export type Reading<T> =
  | { readonly outcome: 'answered'; readonly value: T }
  | { readonly outcome: NonAnswer; readonly text: string };
