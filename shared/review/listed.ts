import { z } from 'zod';
import { isProcedure1 } from '../audits/common/procedure.js';
import { caseResultSchema } from '../audits/counterfactual/index.js';
import { auditSchema, type Audit } from '../engine/audit.js';
import type { ReportSource } from '../reports/source.js';
import { inBatches } from '../support/iterate.js';
import { applicationKey } from './applications.js';
import { withSpec } from './case-file.js';
import { signedOffSchema } from './history.js';
import type { Oversight } from './oversight.js';
import { queueEntrySchema, type QueueEntry } from './queue.js';

// What lists add to a stored row as they are read, since it may change in another audit.

const CASES_PER_READ = 250;

export const listedEntrySchema = queueEntrySchema.extend({
  signedOff: signedOffSchema.optional(),
  metadata: auditSchema.shape.metadata,
});
export type ListedEntry = z.infer<typeof listedEntrySchema>;

export async function listEntries(
  { reviews, engine }: Oversight,
  entries: readonly QueueEntry[],
): Promise<ListedEntry[]> {
  const [decisions, audits] = await Promise.all([
    reviews.dockets.signedOff(entries.map(({ application, auditId }) => application ?? auditId)),
    engine.store.audits.getMany([...new Set(entries.map(({ auditId }) => auditId))]),
  ]);
  return entries.map((entry, position) => ({
    ...entry,
    signedOff: decisions[position],
    metadata: audits.find((audit) => audit?.id === entry.auditId)?.metadata,
  }));
}

/** A report that the first release stored stays as it was, unless `always` is set. */
export async function withSignOffs(
  oversight: Oversight,
  source: ReportSource,
  { always = false } = {},
): Promise<ReportSource> {
  const { store } = oversight.engine;
  const of = await withSpec(store, await store.get(source.head.id));
  if (!of || (isProcedure1(of.spec) && !always)) return source;
  await oversight.upgrade();
  return {
    ...source,
    withSignOffs: true,
    results: () => withDecisions(oversight, of.audit, source.results()),
  };
}

/** An audit's results, each with `signedOff` if its application has been decided. Other kinds pass unchanged. */
export async function* withDecisions(
  { reviews, engine }: Oversight,
  audit: Audit,
  results: AsyncIterable<unknown> | Iterable<unknown>,
): AsyncGenerator {
  const of = await withSpec(engine.store, audit);
  if (!of) {
    yield* results;
    return;
  }
  for await (const batch of inBatches(results, CASES_PER_READ)) {
    const decisions = await reviews.dockets.signedOff(
      batch.map((result) => applicationKey(of, caseResultSchema.parse(result))),
    );
    for (const [position, result] of batch.entries()) {
      const signedOff = decisions[position];
      yield signedOff ? Object.assign({}, result, { signedOff }) : result;
    }
  }
}
