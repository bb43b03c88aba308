import { required } from '../support/iterate.js';
import { absorbRound } from './advance.js';
import type { OpenedAudit } from './audit-cache.js';
import type { TaskContext } from './audit-kind.js';
import { BUDGET_SPENT } from './journal.js';
import { referenceFor } from './reference.js';
import { summarize, type Summary } from './summary.js';
import { usageOf, type JournalEntry, type TaskRecord } from './task-record.js';

/** What was saved for one item. */
export interface RecordedItem {
  readonly item: unknown;
  readonly journal: readonly JournalEntry[];
  /** Present when the item's last task was given up, which no reply can show. */
  readonly abandoned?: { readonly round: number; readonly cause: string };
}

/** Runs a finished audit again from its saved steps alone, with no model and no store. */
export async function replay(
  opened: OpenedAudit,
  read: (index: number) => Promise<RecordedItem>,
): Promise<{ summary: Summary; records: TaskRecord[] }> {
  const { kind, subject } = opened;
  const latest = new Map<number, TaskRecord>();
  let state: unknown;

  for (
    let round = 1, next = kind.plan.next(subject, state);
    next;
    round++, next = kind.plan.next(subject, state)
  ) {
    for (let position = 0; position < next.size; position++) {
      const index = kind.plan.itemAt(subject, next.state, position);
      const { journal, abandoned, ...recorded } = await read(index);
      const item = kind.schemas.item.parse(recorded.item);
      const outcome =
        abandoned?.round === round
          ? { result: kind.abandon(subject, item, abandoned.cause, index), abandoned: abandoned.cause }
          : {
              result: await kind.run(subject, next.state, item, replayContext(subject.seed, index, journal)),
            };
      latest.set(index, { item: index, round, usage: usageOf(journal), ...outcome });
    }
    state = await absorbRound(opened, next, (items) =>
      Promise.resolve(items.map((index) => latest.get(index))),
    );
  }

  const records = [...latest.values()].sort((a, b) => a.item - b.item);
  return { summary: await summarize(kind, subject, state, () => records), records };
}

function replayContext(seed: string, index: number, journal: readonly JournalEntry[]): TaskContext {
  const entries = new Map(journal.map((entry) => [entry.step, entry]));
  return {
    index,
    reference: (label) => referenceFor(seed, index, label),
    probe(step) {
      const entry = entries.get(step);
      return Promise.resolve(entry?.type === 'exchange' ? entry.reply : BUDGET_SPENT);
    },
    observe(step, schema) {
      const entry = required(entries.get(step), `Step "${step}" of item ${index}`);
      return Promise.resolve(schema.parse(entry.type === 'observation' ? entry.value : undefined));
    },
  };
}
