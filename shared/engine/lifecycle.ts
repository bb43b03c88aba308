import { ConflictError } from '../support/errors.js';
import { hasEnded, isMoving, type Audit, type AuditError } from './audit.js';
import type { EngineContext } from './context.js';
import { clearScratch } from './prepare.js';

/** Changes an audit, and makes this process's workers see it at once. */
export async function changeAudit(
  { store, cache }: EngineContext,
  id: string,
  change: (audit: Audit) => Audit | undefined,
): Promise<Audit> {
  const audit = await store.change(id, change);
  cache.forget(id);
  return audit;
}

/** Enqueues the audit's next step, or parks it for the sweep when the chain would grow too long. */
export async function requestAdvance(
  { store, runtime }: EngineContext,
  audit: Audit,
  hops: number,
): Promise<void> {
  // An advance is of no use unless the tasks that it enqueues can run too.
  if (hops + 1 >= runtime.queue.maxHops) await store.changeWatch(audit.id, { parked: true });
  else await runtime.queue.send([{ type: 'advance', auditId: audit.id, lane: audit.lane, hops }]);
}

/** Starts a new chain that enqueues every open task again. */
export async function redrive(context: EngineContext, audit: Audit): Promise<void> {
  await context.store.changeWatch(audit.id, { dispatched: 0, parked: false });
  await requestAdvance(context, audit, 1);
}

export async function pause(context: EngineContext, id: string, pauseReason: string): Promise<void> {
  const attempt = { won: false };
  const audit = await changeAudit(context, id, (current) => {
    attempt.won = isMoving(current);
    return attempt.won ? { ...current, status: 'paused', pauseReason } : undefined;
  });
  if (!attempt.won) return;
  context.runtime.metrics.count('AuditsPaused');
  for (const listener of context.listeners) await listener.onPause?.(audit);
}

/** Takes up an audit that was paused, or whose process died. */
export async function resume(context: EngineContext, id: string): Promise<Audit> {
  const { status } = await context.store.get(id);
  if (status === 'cancelled') throw new ConflictError(`Audit ${id} was cancelled, and cannot be resumed.`);
  const audit = await changeAudit(context, id, ({ pauseReason, ...current }) =>
    current.status === 'paused' ? { ...current, status: 'running' } : undefined,
  );
  if (status === 'paused' || (await context.runtime.queue.holds(id)) === false) await redrive(context, audit);
  return audit;
}

export async function cancel(context: EngineContext, id: string): Promise<Audit> {
  const audit = await end(context, id, { status: 'cancelled' });
  if (audit.status === 'done') throw new ConflictError(`Audit ${id} has already ended.`);
  await requestAdvance(context, audit, 1);
  return audit;
}

export async function fail(context: EngineContext, id: string, error: AuditError): Promise<void> {
  await requestAdvance(context, await end(context, id, { status: 'done', verdict: 'failed', error }), 1);
}

/** The first ending stands. */
export function end(
  context: EngineContext,
  id: string,
  ending: Pick<Audit, 'status' | 'verdict' | 'error'>,
): Promise<Audit> {
  const endedAt = new Date(context.runtime.clock.now()).toISOString();
  return changeAudit(context, id, ({ pauseReason, ...current }) =>
    hasEnded(current) ? undefined : { ...current, ...ending, endedAt },
  );
}

/** Tells the listeners of an ended audit. The watch goes last, so the sweep repeats this until it works. */
export async function settle({ store, listeners, runtime }: EngineContext, audit: Audit): Promise<void> {
  if ((await store.watches.get(audit.id)) === undefined) return;
  await clearScratch(runtime, audit);
  for (const listener of listeners) await listener.onEnd?.(audit);
  await store.watches.delete(audit.id);
  runtime.metrics.count('AuditsEnded', 1, { verdict: audit.verdict ?? audit.status });
}
