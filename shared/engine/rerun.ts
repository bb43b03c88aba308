import { indexKey } from '../support/ids.js';
import { inBatches } from '../support/iterate.js';
import type { Audit, AuditLimits } from './audit.js';
import type { EngineContext } from './context.js';
import { laneFor } from './prepare.js';

const ITEMS_PER_COPY = 250;

export interface Rerun {
  /** Fixed by the caller, so that asking twice makes one audit. */
  readonly id: string;
  readonly of: Audit;
  readonly items: readonly number[];
  readonly spec: unknown;
  readonly limits: AuditLimits;
}

/** Starts a new audit of some items of an earlier one, as they were read then. It has the same owner. */
export async function rerun({ store, runtime }: EngineContext, request: Rerun): Promise<Audit> {
  const { id, of, items, spec, limits } = request;
  const existing = await store.audits.get(id);
  if (existing) return existing;
  const now = runtime.clock.now();
  await store.watches.insert(id, { dispatched: 0, parked: false, progress: '', movedAt: now, nudges: 0 });
  let itemCount = 0;
  for await (const batch of inBatches(items, ITEMS_PER_COPY)) {
    const copied = await store.items(of.id).getMany(batch.map(indexKey));
    await store.items(id).putMany(copied.map((item) => [indexKey(itemCount++), item]));
  }
  await store.specs.putMany([[id, spec]]);

  const { kind, owner, models, tags, metadata, seed } = of;
  const audit = await store.audits.keepFirst(id, {
    ...{ format: 1, id, kind, owner, models, tags, metadata, seed, limits, itemCount },
    label: `${of.label} (retry)`,
    createdAt: new Date(now).toISOString(),
    lane: laneFor(itemCount),
    status: 'queued',
  });
  await runtime.queue.send([{ type: 'advance', auditId: id, lane: audit.lane, hops: 1 }]);
  runtime.metrics.count('AuditsSubmitted');
  return audit;
}
