import { z } from 'zod';
import { auditErrorSchema, statusSchema, type Audit } from './audit.js';
import type { EngineContext } from './context.js';
import { summarize, summarySchema, type Summary } from './summary.js';
import { NO_USAGE } from './task-record.js';
import { blocking, conclusionShape, type BlindSpot } from './verdict.js';

/** A report without its list of results, which can be too long to hold. */
export const reportHeadSchema = summarySchema.extend({
  ...conclusionShape,
  format: z.literal(1),
  id: z.string(),
  kind: z.string(),
  label: z.string(),
  status: statusSchema,
  createdAt: z.string(),
  endedAt: z.string().optional(),
  seed: z.string(),
  /** False when the audit failed, or stopped before any result, so that its kind's own fields are absent. */
  analyzed: z.boolean(),
  pauseReason: z.string().optional(),
  error: auditErrorSchema.optional(),
});
export type ReportHead = z.infer<typeof reportHeadSchema>;

export async function reportHead(context: EngineContext, audit: Audit): Promise<ReportHead> {
  const { id, kind, label, status, createdAt, endedAt, seed, pauseReason, error } = audit;
  const stored = status === 'done' ? await context.store.summaries.get(id) : undefined;
  const summary = stored ?? (await summarizeUnfinished(context, audit));
  const facts = { id, kind, label, status, createdAt, endedAt, seed, pauseReason, error };
  const blank = { verdict: error ? 'failed' : 'inconclusive', ...NO_USAGE } as const;
  const own = summary ?? blank;
  const blindSpots = [...unfinished(audit), ...(summary?.blindSpots ?? [])];
  return { format: 1, ...facts, analyzed: summary !== undefined, ...own, blindSpots };
}

function unfinished({ id, status }: Audit): BlindSpot[] {
  if (status === 'done') return [];
  const next = {
    queued: 'Wait for it to end.',
    running: 'Wait for it to end.',
    paused: `Mend the cause, and resume audit ${id}.`,
    cancelled: 'Start a new audit, and let it end.',
  }[status];
  return [blocking(`The audit is ${status}, so it has not seen all of its input. ${next}`)];
}

/** What the results so far show. Whatever that is, an unfinished audit has no conclusion. */
async function summarizeUnfinished(
  { store, cache }: EngineContext,
  audit: Audit,
): Promise<Summary | undefined> {
  const results = store.results(audit.id);
  if (audit.error || !audit.round || (await results.list({ limit: 1 })).length === 0) return undefined;
  const { kind, subject } = await cache.open(audit);
  const state = kind.plan.state.parse(audit.round.state);
  return {
    ...(await summarize(kind, subject, state, () => results.values(), false)),
    verdict: 'inconclusive',
  };
}
