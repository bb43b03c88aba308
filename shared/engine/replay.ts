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
  /** The item's last result. Only its round, and whether it was given up, are read: no reply can show those. */
  readonly record?: TaskRecord;
}

/** An audit's saved steps, and a place for the results that a replay computes from them. */
export interface Recording {
  /** For an audit that was stopped, the round that it was in. */
  readonly stoppedIn?: number;
  read(index: number): Promise<RecordedItem>;
  /** Replaces any result from an earlier round. */
  keep(record: TaskRecord): Promise<void>;
  latest(index: number): Promise<TaskRecord | undefined>;
  /** The latest results, in item order. */
  results(): AsyncIterable<TaskRecord>;
}

/** Runs an ended audit again from its saved steps alone, with no model. A stopped audit has no summary. */
export async function replay(opened: OpenedAudit, recording: Recording): Promise<Summary | undefined> {
  const { kind, subject } = opened;
  let state: unknown;
  for (let round = 1; ; round++) {
    const next = kind.plan.next(subject, state);
    if (!next) return summarize(kind, subject, state, () => recording.results());
    const stopped = round === recording.stoppedIn;

    for (let position = 0; position < next.size; position++) {
      const index = kind.plan.itemAt(subject, next.state, position);
      const { journal, record, ...recorded } = await recording.read(index);
      const isLast = record?.round === round;
      if (stopped && !isLast) continue;
      const item = kind.schemas.item.parse(recorded.item);
      const abandoned = isLast ? record.abandoned : undefined;
      const result =
        abandoned === undefined
          ? await kind.run(subject, next.state, item, replayContext(subject.seed, index, journal))
          : kind.abandon(subject, item, abandoned, index);
      await recording.keep({ item: index, round, usage: usageOf(journal), result, abandoned });
    }
    if (stopped) return undefined;
    state = await absorbRound(opened, next, (items) =>
      Promise.all(items.map((index) => recording.latest(index))),
    );
  }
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
