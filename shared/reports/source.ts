import type { Engine } from '../engine/engine.js';
import type { ReportHead } from '../engine/report.js';
import type { JournalEntry } from '../engine/task-record.js';
import type { BlobStore } from '../runtime/ports/blob-store.js';
import type { AuditKind } from '../engine/audit-kind.js';
import type { Blocks } from './compose.js';
import type { Cell } from './parts/csv.js';
import type { Check } from './parts/junit.js';

/** All that a rendering can draw on, whether the audit is in this process's store or behind the API. */
export interface ReportSource {
  readonly head: ReportHead;
  /** The field that lists the results, such as `cases`. */
  readonly resultsField: string | undefined;
  renderer(): Promise<Renderer>;
  /** In input order, read a page at a time. */
  results(): AsyncIterable<unknown>;
  /** Set when people decide its cases. The result of one that they have decided then has `signedOff`. */
  readonly withSignOffs?: boolean;
  /** Every request and raw reply for one item. */
  journal(item: number): Promise<JournalEntry[]>;
  /** A file that was kept with the audit, by the key that `keep` returned. */
  file(key: string): Promise<Uint8Array | undefined>;
}

/** How much room there is to list cases one by one. A screen has little, as it can page through them itself. */
export type Length = 'terminal' | 'screen' | 'file';

/** What one kind of audit shows. The frame around it (verdict, headline, limits, provenance) is common to all. */
export interface Renderer {
  readonly title: string;
  /** The grounds of the verdict, in a sentence or two. */
  headline(source: ReportSource): string;
  /** The report's body. It lists a bounded number of results, so that memory does not grow with the audit. */
  blocks(source: ReportSource, length: Length): Blocks | Promise<Blocks>;
  /** The first row is the header. */
  csv(source: ReportSource): AsyncIterable<readonly Cell[]> | Iterable<readonly Cell[]>;
  junit(source: ReportSource): AsyncIterable<Check> | Iterable<Check>;
}

export async function storedReport(
  engine: Engine<AuditKind & Pick<ReportSource, 'renderer'>>,
  blobs: BlobStore,
  id: string,
): Promise<ReportSource> {
  const audit = await engine.store.get(id);
  const kind = await engine.kind(audit.kind);
  return {
    head: await engine.report(audit),
    resultsField: kind.resultsField,
    renderer: () => kind.renderer(),
    async *results() {
      for await (const { result } of engine.store.results(id).values()) yield result;
    },
    journal: (item) => engine.store.journalOf(id, item),
    file: (key) => blobs.get(key),
  };
}
