import type { Message } from '../runtime/ports/queue.js';
import { UserError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { range, required } from '../support/iterate.js';
import { loadKind, type OpenedAudit } from './audit-cache.js';
import { hasEnded, isMoving, type Audit } from './audit.js';
import type { EngineContext } from './context.js';
import { guardAgainstCrashes } from './crash-guard.js';
import { changeAudit, end, settle } from './lifecycle.js';
import { prepareAudit } from './prepare.js';
import { summarize } from './summary.js';
import type { TaskRecord } from './task-record.js';

const RESULTS_PER_PAGE = 100;

type ActiveRound = NonNullable<Audit['round']>;

/** Moves an audit on until it has tasks to wait for, or has ended. Any number may run at once. */
export async function advance(context: EngineContext, id: string, hops: number): Promise<void> {
  let audit = await context.store.audits.get(id);
  while (audit && isMoving(audit)) {
    if (audit.unread) audit = await readUpload(context, audit, audit.unread);
    else if (audit.round && (await dispatchOpenTasks(context, audit, audit.round, hops))) return;
    else audit = await planNextRound(context, audit);
  }
  if (audit && hasEnded(audit)) await settle(context, audit);
}

async function readUpload(
  context: EngineContext,
  { id, kind: kindName, limits }: Audit,
  { options, blobKey, name }: NonNullable<Audit['unread']>,
): Promise<Audit> {
  const kind = await loadKind(context.kinds, kindName);
  try {
    const contents = await guardAgainstCrashes(context, id, () =>
      prepareAudit(context, {
        id,
        kind,
        options,
        maxCalls: limits.maxCalls,
        input: { type: 'upload', blobKey, name },
      }),
    );
    return await changeAudit(context, id, ({ unread, ...audit }) =>
      unread ? { ...audit, ...contents } : undefined,
    );
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return end(context, id, {
      status: 'done',
      verdict: 'failed',
      error: { cause: 'input', message: error.message },
    });
  }
}

/** Says whether the round has open tasks, having made sure that they were enqueued. */
async function dispatchOpenTasks(
  { store, runtime }: EngineContext,
  { id: auditId, lane }: Audit,
  round: ActiveRound,
  hops: number,
): Promise<boolean> {
  const [{ ended, open }, watch] = await Promise.all([
    store.tally(auditId, round).read(),
    store.watches.get(auditId),
  ]);
  if (ended === round.size) return false;
  if (watch?.dispatched === round.number) return true;

  function* tasks(): Generator<Message> {
    for (const position of open)
      yield { type: 'task', auditId, lane, hops: hops + 1, round: round.number, position };
  }
  await runtime.queue.send(tasks());
  await store.changeWatch(auditId, { dispatched: round.number });
  return true;
}

async function planNextRound(context: EngineContext, audit: Audit): Promise<Audit> {
  const { store, cache } = context;
  const { id, round } = audit;
  const opened = await cache.open(audit);
  const { kind, subject } = opened;
  const results = store.results(id);
  const state = round && (await absorbRound(opened, round, (items) => results.getMany(items.map(indexKey))));

  const next = kind.plan.next(subject, state);
  if (next) {
    const number = (round?.number ?? 0) + 1;
    return changeAudit(context, id, (current) =>
      isMoving(current) && current.round?.number === round?.number
        ? { ...current, status: 'running', round: { number, ...next } }
        : undefined,
    );
  }

  // A slow planner may have read results that a later round has replaced. Its conclusion is then void.
  const current = await store.get(id);
  if (current.round?.number !== round?.number) return current;
  const summary = await summarize(kind, subject, state, () => results.values());
  const { verdict } = await store.summaries.keepFirst(id, summary);
  return end(context, id, { status: 'done', verdict });
}

/** The planner's state once it has seen every result of a finished round. */
export async function absorbRound(
  { kind, subject }: OpenedAudit,
  round: Omit<ActiveRound, 'number'>,
  readResults: (items: number[]) => Promise<(TaskRecord | undefined)[]>,
): Promise<unknown> {
  const planned = kind.plan.state.parse(round.state);
  let state = planned;
  for (let start = 0; kind.plan.absorb && start < round.size; start += RESULTS_PER_PAGE) {
    const positions = range(start, Math.min(start + RESULTS_PER_PAGE, round.size));
    const records = await readResults(
      positions.map((position) => kind.plan.itemAt(subject, planned, position)),
    );
    const results = records.map((record) => kind.schemas.result.parse(required(record, 'A result').result));
    state = kind.plan.absorb(subject, state, results);
  }
  return state;
}
