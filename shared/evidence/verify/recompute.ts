import { open, type FileHandle } from 'node:fs/promises';
import { loadKind } from '../../engine/audit-cache.js';
import type { AuditKinds } from '../../engine/audit-kind.js';
import { replay, type RecordedItem, type Recording } from '../../engine/replay.js';
import type { Summary } from '../../engine/summary.js';
import type { TaskRecord } from '../../engine/task-record.js';
import { canonicalJson } from '../../support/hash.js';
import { required } from '../../support/iterate.js';
import { entrySchema, type Entry } from '../entry.js';
import {
  auditContentSchema,
  auditFactsSchema,
  itemContentSchema,
  outcomeContentSchema,
  outcomeFactsSchema,
  verdictIn,
} from '../sealed.js';
import { nameOf } from './chain-check.js';

/** Where an item's line is in its log. */
export interface Place {
  readonly number: number;
  readonly offset: number;
  readonly length: number;
}

export interface SealedAudit {
  readonly path: string;
  readonly audit: Entry;
  readonly outcome: Entry;
  /** In item order. */
  readonly items: readonly Place[];
}

/** A recorded result that the replies do not give. */
export interface Difference {
  readonly entry: string;
  readonly recorded: string | undefined;
  readonly computed: string | undefined;
}

const RECORD_ALONE = itemContentSchema.pick({ record: true });

/** Reads items from the log as they are needed, and holds only the results that differ from the log's. */
class LogRecording implements Recording {
  readonly differing = new Map<number, TaskRecord>();
  readonly replayed = new Set<number>();
  private lastRead: { index: number; item: RecordedItem } | undefined;

  constructor(
    private readonly file: FileHandle,
    private readonly places: readonly Place[],
    readonly stoppedIn: number | undefined,
  ) {}

  async read(index: number): Promise<RecordedItem> {
    if (this.lastRead?.index === index) return this.lastRead.item;
    const item = itemContentSchema.parse(await this.contentOf(index));
    this.lastRead = { index, item };
    return item;
  }

  async keep(computed: TaskRecord): Promise<void> {
    const { record } = await this.read(computed.item);
    this.replayed.add(computed.item);
    if (record && canonicalJson(record.result) === canonicalJson(computed.result))
      this.differing.delete(computed.item);
    else this.differing.set(computed.item, computed);
  }

  async latest(index: number): Promise<TaskRecord | undefined> {
    return this.differing.get(index) ?? (await this.recorded(index));
  }

  async recorded(index: number): Promise<TaskRecord | undefined> {
    return RECORD_ALONE.parse(await this.contentOf(index)).record;
  }

  async *results(): AsyncGenerator<TaskRecord> {
    for (const index of this.places.keys()) {
      if (this.replayed.has(index)) yield required(await this.latest(index), 'A result');
    }
  }

  private async contentOf(index: number): Promise<unknown> {
    const { offset, length } = required(this.places[index], `Item ${index}`);
    const { buffer } = await this.file.read(Buffer.allocUnsafe(length), 0, length, offset);
    return entrySchema.parse(JSON.parse(buffer.toString())).content;
  }
}

/** What an audit cost is counted, not concluded, and a task that ran twice may have counted differently. */
function conclusionsOf(summary: Summary | undefined): string {
  const { calls, tokens, servedModels, ...conclusions }: Partial<Summary> = summary ?? {};
  return canonicalJson(conclusions);
}

/** Blind spots are checked wherever they were recorded. Audits under procedure 1 were sealed with none. */
const isReproduced = (recorded: Summary, computed: Summary | undefined): boolean =>
  conclusionsOf(recorded) ===
  conclusionsOf(computed && { ...computed, blindSpots: recorded.blindSpots && computed.blindSpots });

/** Computes an audit's results again from its raw replies, and lists those that come out otherwise. */
export async function recompute(
  sealed: SealedAudit,
  kinds: AuditKinds,
): Promise<{ results: number; differences: Difference[] }> {
  const outcome = outcomeFactsSchema.parse(sealed.outcome.facts);
  if (outcome.rounds === 0) return { results: 0, differences: [] };
  const { summary } = outcomeContentSchema.parse(sealed.outcome.content);
  const { kind: kindName, itemCount } = auditFactsSchema.parse(sealed.audit.facts);
  const { spec, seed } = auditContentSchema.parse(sealed.audit.content);
  const kind = await loadKind(kinds, kindName);
  const subject = { spec: kind.schemas.spec.parse(spec), seed, itemCount };

  const file = await open(sealed.path);
  try {
    const recording = new LogRecording(file, sealed.items, summary ? undefined : outcome.rounds);
    const computed = await replay({ kind, subject }, recording);
    const differences: Difference[] = [];
    for (const [item, { number }] of sealed.items.entries()) {
      const differing = recording.differing.get(item);
      if (!differing && recording.replayed.has(item)) continue;
      const recorded = await recording.recorded(item);
      if (!differing && !recorded) continue;
      const entry = nameOf({ number, type: 'item', facts: { item } });
      differences.push({
        entry,
        recorded: verdictIn(recorded?.result),
        computed: verdictIn(differing?.result),
      });
    }
    const agrees = summary
      ? isReproduced(summary, computed) && outcome.verdict === summary.verdict
      : outcome.verdict === undefined || outcome.verdict === 'failed';
    if (!agrees)
      differences.push({
        entry: nameOf(sealed.outcome),
        recorded: outcome.verdict,
        computed: computed?.verdict,
      });
    return { results: recording.replayed.size, differences };
  } finally {
    await file.close();
  }
}
