import { z } from 'zod';
import { replySchema } from '../models/reply.js';

const probeReplySchema = z.union([replySchema, z.object({ outcome: z.literal('failed'), text: z.string() })]);

const stepBase = { item: z.int(), step: z.string(), at: z.iso.datetime() };

const exchangeSchema = z.object({
  type: z.literal('exchange'),
  ...stepBase,
  model: z.string(),
  /** How long the reply took. It ended `at`. */
  milliseconds: z.number().optional(),
  /** As sent, less a decision's briefing (it is in the spec), and with an image's hash for its bytes. */
  request: z.record(z.string(), z.unknown()),
  reply: probeReplySchema,
});
export type Exchange = z.infer<typeof exchangeSchema>;

/** One saved step of a task. */
export const journalEntrySchema = z.discriminatedUnion('type', [
  exchangeSchema,
  z.object({ type: z.literal('observation'), ...stepBase, value: z.unknown() }),
]);
export type JournalEntry = z.infer<typeof journalEntrySchema>;

export const usageSchema = z.object({
  calls: z.int(),
  tokens: z.object({ input: z.number(), output: z.number() }),
  servedModels: z.array(z.string()),
});
export type Usage = z.infer<typeof usageSchema>;

/** The latest result for an item. Its usage covers every round so far. */
export const taskRecordSchema = z.object({
  item: z.int(),
  round: z.int(),
  result: z.unknown(),
  usage: usageSchema,
  /** Why the task was given up, if it was. */
  abandoned: z.string().optional(),
});
export type TaskRecord = z.infer<typeof taskRecordSchema>;

export const NO_USAGE: Usage = { calls: 0, tokens: { input: 0, output: 0 }, servedModels: [] };

const withAll = (names: string[], more: readonly string[]): string[] =>
  more.every((name) => names.includes(name)) ? names : [...new Set([...names, ...more])].sort();

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    tokens: { input: a.tokens.input + b.tokens.input, output: a.tokens.output + b.tokens.output },
    servedModels: withAll(a.servedModels, b.servedModels),
  };
}

export function usageOf(entries: Iterable<JournalEntry>): Usage {
  let usage = NO_USAGE;
  for (const entry of entries) {
    if (entry.type !== 'exchange') continue;
    const { tokens = NO_USAGE.tokens, servedModel } = entry.reply.outcome === 'failed' ? {} : entry.reply;
    usage = addUsage(usage, {
      calls: 1,
      tokens,
      servedModels: servedModel === undefined ? [] : [servedModel],
    });
  }
  return usage;
}
