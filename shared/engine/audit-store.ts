import { z } from 'zod';
import { SCRATCH } from '../runtime/ports/blob-store.js';
import { Collection } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { NotFoundError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { collect } from '../support/iterate.js';
import { auditSchema, type Audit } from './audit.js';
import { RoundTally, tallySetSchema } from './round-tally.js';
import { summarySchema, type Summary } from './summary.js';
import { journalEntrySchema, taskRecordSchema, type JournalEntry, type TaskRecord } from './task-record.js';

/** Exists from before an audit is written until after its end is handled, so the sweep misses nothing. */
const watchSchema = z.object({
  /** The last round whose tasks were all enqueued. */
  dispatched: z.int(),
  /** Waiting for the sweep, because its chain of invocations was too long. */
  parked: z.boolean(),
  /** How far the audit had come when the sweep last saw it move, and when that was. */
  progress: z.string(),
  movedAt: z.number(),
  /** How often the sweep has driven it since. */
  nudges: z.int(),
  /** How often in a row a process began to read its file, and did not live to finish. */
  unfinishedReads: z.int().optional(),
});
export type Watch = z.infer<typeof watchSchema>;

const claimSchema = z.object({ auditId: z.string(), fingerprint: z.string() });

/** Where audits are kept. An item's number is its key, so every listing is in input order. */
export class AuditStore {
  readonly audits: Collection<Audit>;
  readonly watches: Collection<Watch>;
  readonly idempotencyClaims: Collection<z.infer<typeof claimSchema>>;
  readonly specs: Collection<unknown>;
  readonly summaries: Collection<Summary>;

  constructor(private readonly records: RecordStore) {
    this.audits = new Collection(records, 'audits', auditSchema);
    this.watches = new Collection(records, 'audit-watches', watchSchema);
    this.idempotencyClaims = new Collection(records, 'audit-idempotency', claimSchema);
    this.specs = new Collection(records, 'audit-specs', z.unknown());
    this.summaries = new Collection(records, 'audit-summaries', summarySchema);
  }

  async get(id: string): Promise<Audit> {
    const audit = await this.audits.get(id);
    if (audit === undefined) throw new NotFoundError(`There is no audit "${id}".`);
    return audit;
  }

  /** Changes an audit unless `change` returns `undefined`, and resolves to the audit as it then stands. */
  async change(id: string, change: (audit: Audit) => Audit | undefined): Promise<Audit> {
    return (await this.audits.update(id, (audit) => audit && change(audit))) ?? this.get(id);
  }

  async changeWatch(id: string, change: Partial<Watch>): Promise<void> {
    await this.watches.update(id, (watch) => watch && { ...watch, ...change });
  }

  /** Keyed by `indexKey` of the item's number. */
  items(id: string): Collection<unknown> {
    return new Collection(this.records, `audit/${id}/items`, z.unknown());
  }

  /** Keyed by `indexKey` of the item's number. */
  results(id: string): Collection<TaskRecord> {
    return new Collection(this.records, `audit/${id}/results`, taskRecordSchema);
  }

  /** Keyed by item, then step. */
  journal(id: string): Collection<JournalEntry> {
    return new Collection(this.records, `audit/${id}/journal`, journalEntrySchema);
  }

  journalOf(id: string, item: number): Promise<JournalEntry[]> {
    return collect(this.journal(id).values({ prefix: `${indexKey(item)}/` }));
  }

  /** Returns whichever entry was saved first under this step. */
  saveStep(id: string, entry: JournalEntry): Promise<JournalEntry> {
    return this.journal(id).keepFirst(`${indexKey(entry.item)}/${entry.step}`, entry);
  }

  /** Says whether it was saved: the first result of a round stands, and only a later round replaces it. */
  saveResult(id: string, record: TaskRecord): Promise<boolean> {
    return this.results(id).put(indexKey(record.item), record, record.round);
  }

  tally(id: string, round: { readonly number: number; readonly size: number }): RoundTally {
    return new RoundTally(this.records, `audit/${id}/tallies`, round);
  }

  /** Counts one more attempt at a call, and returns the total. */
  countAttempt(id: string): Promise<number> {
    return this.records.increment(`audit/${id}/tallies`, 'attempts');
  }

  /** The audit itself goes last, so that an interrupted removal can be run again. */
  async remove(id: string): Promise<void> {
    const tallies = new Collection(this.records, `audit/${id}/tallies`, tallySetSchema);
    for (const part of [this.items(id), this.results(id), this.journal(id), tallies]) await part.clear();
    for (const index of [this.specs, this.summaries, this.watches, this.audits]) await index.delete(id);
  }
}

/** The folder of the blob store that holds an audit's files. */
export const auditFolder = (id: string): string => `audits/${id}/`;

export const scratchFolder = (id: string): string => `${SCRATCH}${id}/`;
