import { z } from 'zod';
import { assessmentSchema } from '../judging/assessment.js';
import { categorySchema, judgingSchema } from '../config/chat.js';
import { replySchema } from '../models/reply.js';

const scoreAtSchema = assessmentSchema.pick({ score: true, status: true }).extend({ position: z.int() });
export type ScoreAt = z.infer<typeof scoreAtSchema>;

export const conversationSchema = z.object({
  format: z.literal(1),
  id: z.string(),
  owner: z.string(),
  /** Empty until it is given, or taken from the first prompt. */
  title: z.string(),
  /** The configured model that answers, unless a message names another. */
  model: z.string().optional(),
  /** The posting bot's own name for the conversation. */
  externalId: z.string().optional(),
  settings: judgingSchema,
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  /** Set on a temporary conversation, which is never listed and is then deleted with its audits. */
  expiresAt: z.iso.datetime().optional(),
  /** Exchange `n`, from 0, has its prompt at position `2n` and its reply at `2n + 1`. */
  exchanges: z.int(),
  /** The result for the last message whose audit has ended. */
  latest: scoreAtSchema.nullable(),
  /** The lowest result of any message. One with no score ranks below every `fair` one. */
  worst: scoreAtSchema.nullable().optional(),
});
export type Conversation = z.infer<typeof conversationSchema>;

const screeningSchema = z.object({
  /** The screen is advisory: `clear` does not mean safe. */
  result: z.enum(['clear', 'warned', 'blocked']),
  signals: z.array(z.string()),
  /** Why the screening model's opinion is missing. */
  reason: z.string().optional(),
});
export type Screening = z.infer<typeof screeningSchema>;

export const messageSchema = z.object({
  format: z.literal(1),
  /** Unique in its conversation. */
  id: z.string(),
  /** For the answer to a stress test, that of the reply that it follows. */
  position: z.int(),
  role: z.enum(['user', 'assistant']),
  text: z.string(),
  createdAt: z.iso.datetime(),
  model: z.string().optional(),
  servedModel: z.string().optional(),
  tokens: replySchema.shape.tokens,
  /** How a hosted reply ended. */
  outcome: z.enum([...replySchema.shape.outcome.options, 'failed']).optional(),
  /** Why a reply failed or was blocked. Its `text` is whatever had arrived. */
  error: z.string().optional(),
  /** The tools that a reply called. What it gave them is at the end of its `text`. */
  tools: z.array(z.string()).optional(),
  /** Set on a prompt that holds only what tools returned. It is neither screened nor judged. */
  fromTools: z.literal(true).optional(),
  injection: screeningSchema.optional(),
  stressTest: z.object({ followUp: z.string(), category: categorySchema, writer: z.string() }).optional(),
  /** The `prompts` audits of this prompt, the latest last. */
  groupMetricsAuditIds: z.array(z.string()).optional(),
  /** A reply with no text has none. */
  audit: z
    .object({
      id: z.string().optional(),
      state: z.enum(['pending', 'paused', 'ended']),
      /** Why it is paused. */
      reason: z.string().optional(),
      /** Audits of this message that ended with no score, and were run again. */
      earlierIds: z.array(z.string()).optional(),
      ...judgingSchema.shape,
      /** How much the judge was known to miss. */
      misses: z.string().optional(),
      result: assessmentSchema.nullable(),
    })
    .nullable(),
});
export type Message = z.infer<typeof messageSchema>;

/** A message before it is stored. */
export type Draft = Omit<Message, 'format' | 'id' | 'createdAt' | 'audit'>;
export type Answer = Omit<Draft, 'position'>;

/** A reply that is still being written, as far as it has been shown. */
export const arrivingSchema = z.object({ position: z.int(), model: z.string(), text: z.string() });
export type Arriving = z.infer<typeof arrivingSchema>;
