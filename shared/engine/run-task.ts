import type { Message } from '../runtime/ports/queue.js';
import { InputError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { memoize } from '../support/memoize.js';
import type { OpenedAudit } from './audit-cache.js';
import { Interrupted } from './audit-calls.js';
import type { AuditKind } from './audit-kind.js';
import type { Audit } from './audit.js';
import type { EngineContext } from './context.js';
import { Journal } from './journal.js';
import { fail, requestAdvance } from './lifecycle.js';
import { usageOf, type JournalEntry, type TaskRecord } from './task-record.js';

export type TaskMessage = Extract<Message, { type: 'task' }>;

interface Task extends OpenedAudit {
  readonly message: TaskMessage;
  readonly audit: Audit;
  readonly round: NonNullable<Audit['round']>;
  readonly state: unknown;
  readonly index: number;
  readonly item: unknown;
  readonly saved: JournalEntry[];
}

/** The tasks of a round share its state, which none of them changes. */
const stateReader = memoize((kind: AuditKind) =>
  memoize((round: Task['round']): unknown => kind.plan.state.parse(round.state)),
);

/** Runs one item's task. It starts no call that could outlast `deadline`. */
export async function runTask(context: EngineContext, message: TaskMessage, deadline: number): Promise<void> {
  const task = await loadTask(context, message);
  if (!task) return;
  const { audit, kind, subject, state, index, item, saved } = task;
  const journal = new Journal(context, audit, index, saved, deadline);
  let result: unknown;
  try {
    result = await kind.run(subject, state, item, journal);
  } catch (error) {
    await journal.close();
    if (error instanceof InputError)
      return fail(context, audit.id, { cause: 'input', message: error.message });
    if (!(error instanceof Interrupted)) throw error;
    if (error.reason === 'out-of-time') await continueLater(context, message);
    return;
  }
  await publish(context, task, { result, usage: await journal.close() });
}

/** Turns a task that keeps crashing into a failed result, so that its audit still ends. */
export async function abandonTask(
  context: EngineContext,
  message: TaskMessage,
  cause: string,
): Promise<void> {
  const task = await loadTask(context, message);
  if (!task) return;
  const result = task.kind.abandon(task.subject, task.item, cause, task.index);
  await publish(context, task, { result, usage: usageOf(task.saved), abandoned: cause });
}

/** Resolves to `undefined` when the message is out of date. */
async function loadTask({ store, cache }: EngineContext, message: TaskMessage): Promise<Task | undefined> {
  const isCurrent = (audit?: Audit): boolean =>
    audit?.status === 'running' && audit.round?.number === message.round;
  let audit = await cache.recent(message.auditId);
  if (!isCurrent(audit)) {
    cache.forget(message.auditId);
    audit = await cache.recent(message.auditId);
  }
  if (!audit?.round || !isCurrent(audit)) return undefined;

  const { kind, subject } = await cache.open(audit);
  const state = stateReader(kind)(audit.round);
  const index = kind.plan.itemAt(subject, state, message.position);
  const [item, saved] = await Promise.all([
    store.items(audit.id).get(indexKey(index)),
    store.journalOf(audit.id, index),
  ]);
  return {
    message,
    audit,
    round: audit.round,
    kind,
    subject,
    state,
    index,
    item: kind.schemas.item.parse(item),
    saved,
  };
}

async function publish(
  context: EngineContext,
  { audit, round, index, message }: Task,
  outcome: Omit<TaskRecord, 'item' | 'round'>,
): Promise<void> {
  const { store, listeners, runtime } = context;
  const record = { item: index, round: round.number, ...outcome };
  if (await store.saveResult(audit.id, record)) {
    runtime.metrics.count('ItemsAudited');
    for (const listener of listeners) await listener.onResult?.(audit, record);
  }
  if (await store.tally(audit.id, round).markEnded(message.position)) {
    await requestAdvance(context, audit, message.hops + 1);
  }
}

async function continueLater({ store, runtime }: EngineContext, message: TaskMessage): Promise<void> {
  const hops = message.hops + 1;
  if (hops < runtime.queue.maxHops) await runtime.queue.send([{ ...message, hops }]);
  else await store.changeWatch(message.auditId, { parked: true });
}
