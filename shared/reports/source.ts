import type { Engine } from '../engine/engine.js';
import type { ReportHead } from '../engine/report.js';
import type { JournalEntry } from '../engine/task-record.js';
import type { BlobStore } from '../runtime/ports/blob-store.js';

/** All that a rendering can draw on, whether the audit is in this process's store or behind the API. */
export interface ReportSource {
  readonly head: ReportHead;
  /** The field that lists the results, such as `cases`. */
  readonly resultsField: string | undefined;
  /** In input order, read a page at a time. */
  results(): AsyncIterable<unknown>;
  /** Every request and raw reply for one item. */
  journal(item: number): Promise<JournalEntry[]>;
  /** A file that was kept with the audit, by the key that `keep` returned. */
  file(key: string): Promise<Uint8Array | undefined>;
}

export async function storedReport(engine: Engine, blobs: BlobStore, id: string): Promise<ReportSource> {
  const audit = await engine.store.get(id);
  return {
    head: await engine.report(audit),
    resultsField: (await engine.kind(audit.kind)).resultsField,
    async *results() {
      for await (const { result } of engine.store.results(id).values()) yield result;
    },
    journal: (item) => engine.store.journalOf(id, item),
    file: (key) => blobs.get(key),
  };
}
