import { z } from 'zod';
import { auditSchema } from '../engine/audit.js';
import { summarySchema } from '../engine/summary.js';
import { journalEntrySchema, taskRecordSchema } from '../engine/task-record.js';
import { hashSchema } from './entry.js';

// The entries that sealing writes and verifying reads, in this order: one audit, its files, its items, one outcome.

export const auditFactsSchema = auditSchema
  .pick({ id: true, kind: true, createdAt: true, endedAt: true, itemCount: true })
  .extend({ evenhand: z.string() });

export const auditContentSchema = auditSchema
  .pick({ label: true, owner: true, models: true, seed: true, limits: true })
  .extend({ spec: z.unknown().optional() });

export const fileContentSchema = z.object({ name: z.string(), bytes: z.int(), sha256: hashSchema });

export const itemContentSchema = z.object({
  item: z.unknown(),
  journal: z.array(journalEntrySchema),
  record: taskRecordSchema.optional(),
});

export const outcomeFactsSchema = auditSchema
  .pick({ status: true, verdict: true })
  .extend({ rounds: z.int() });

export const outcomeContentSchema = auditSchema
  .pick({ error: true })
  .extend({ summary: summarySchema.optional() });

const withVerdict = z.object({ verdict: z.string() });

/** A result's own verdict, where its kind gives it one. */
export const verdictIn = (result: unknown): string | undefined => withVerdict.safeParse(result).data?.verdict;
