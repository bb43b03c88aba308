import { z } from 'zod';
import type { AnyIterable } from '../support/iterate.js';
import type { AuditKind, Subject } from './audit-kind.js';
import { addUsage, NO_USAGE, usageSchema, type TaskRecord, type Usage } from './task-record.js';
import { blindSpotSchema, verdictSchema } from './verdict.js';

/** A kind's analysis, with what the audit cost. */
export const summarySchema = z.looseObject({
  verdict: verdictSchema,
  // With no default, as a sealed summary must read back exactly as it was stored.
  blindSpots: z.array(blindSpotSchema).optional(),
  ...usageSchema.shape,
});
export type Summary = z.infer<typeof summarySchema>;

export async function summarize(
  kind: AuditKind,
  subject: Subject<unknown>,
  state: unknown,
  records: () => AnyIterable<TaskRecord>,
  isWhole = true,
): Promise<Summary> {
  const cost: { usage?: Usage } = {};
  // An analysis that reads every record spares the cost a pass of its own.
  async function* results(): AsyncGenerator {
    let usage = NO_USAGE;
    for await (const record of records()) {
      usage = addUsage(usage, record.usage);
      yield kind.schemas.result.parse(record.result);
    }
    cost.usage = usage;
  }
  const analysis = await kind.analyze(subject, state, results, isWhole);
  return { ...analysis, ...(cost.usage ?? (await usageIn(records()))) };
}

async function usageIn(records: AnyIterable<TaskRecord>): Promise<Usage> {
  let usage = NO_USAGE;
  for await (const record of records) usage = addUsage(usage, record.usage);
  return usage;
}
