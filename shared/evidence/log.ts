import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { z } from 'zod';
import { Collection, type Page } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { LostError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { chain, positionSchema, startOf, type Position, type Statement } from './entry.js';
import { signatureOn } from './signatures.js';

/** A file that was kept with the audit. It is stored in chunks, each small enough for one API response. */
export const keptFileSchema = z.object({ number: z.int(), name: z.string(), chunks: z.int() });
export type KeptFile = z.infer<typeof keptFileSchema>;

/** One signed stretch of a log. The record says which blob holds it, and what the next writer must know. */
const partSchema = positionSchema.extend({
  format: z.literal(1),
  number: z.int(),
  /** Present until the audit's own record is all in the log: how many files and items are. */
  sealing: z.object({ files: z.int(), items: z.int() }).optional(),
  /** The time of the last thing that happened to the audit or its cases, from which retention runs. */
  activeAt: z.iso.datetime(),
  files: z.array(keptFileSchema),
  events: z.array(z.string()),
});
export type Part = z.infer<typeof partSchema>;

export type LogRuntime = Pick<Runtime, 'records' | 'evidence' | 'signer' | 'clock'>;

export const compress = (text: string): Promise<Buffer> => promisify(gzip)(text, { level: 1 });

/** Lines that are to follow a log's last part. */
export class Draft {
  text = '';
  end: Position;

  constructor(
    logId: string,
    readonly after: Part | undefined,
  ) {
    this.end = after ?? startOf(logId);
  }

  add(statement: Statement): void {
    const { line, end } = chain(this.end, statement);
    this.text += `${line}\n`;
    this.end = end;
  }
}

/**
 * An append-only log. A blob is named after its own last hash and is never written twice, so the storage can be
 * write-once. Of two writers, the one that first records the part's number wins.
 */
export class Log {
  private readonly parts: Collection<Part>;
  private readonly loggedEvents: Collection<true>;

  constructor(
    private readonly runtime: LogRuntime,
    readonly id: string,
  ) {
    this.parts = new Collection(runtime.records, `evidence/${id}/parts`, partSchema);
    this.loggedEvents = new Collection(runtime.records, `evidence/${id}/events`, z.literal(true));
  }

  async lastPart(): Promise<Part | undefined> {
    return (await this.parts.list({ descending: true, limit: 1 }))[0]?.value;
  }

  latestParts(limit: number, cursor?: string): Promise<Page<Part>> {
    return this.parts.page({ limit, after: cursor, descending: true });
  }

  partsAfter(number: number): AsyncIterable<Part> {
    return this.parts.values({ after: indexKey(number) });
  }

  /** Signs and stores a draft. Resolves to `undefined` if another writer got in first. */
  async commit(
    draft: Draft,
    notes: Pick<Part, 'activeAt'> & Partial<Pick<Part, 'sealing' | 'files' | 'events'>>,
  ): Promise<Part | undefined> {
    const { evidence, signer, clock } = this.runtime;
    draft.add(await signatureOn(draft.end, new Date(clock.now()).toISOString(), signer));
    const number = (draft.after?.number ?? 0) + 1;
    const part: Part = { format: 1, number, ...draft.end, files: [], events: [], ...notes };
    await evidence.put(this.keyOf(part), await compress(draft.text));
    // A write that was retried after it had worked also reports a loss, and its blob must stay.
    if ((await this.parts.keepFirst(indexKey(number), part)).head === part.head) return part;
    // Write-once storage may refuse. The blob is then litter that no log points to.
    await evidence.delete(this.keyOf(part)).catch(() => undefined);
    return undefined;
  }

  /** Which of these events the log holds. `last` is its last part, whose events the index may yet lack. */
  async holds(eventIds: readonly string[], last: Part | undefined): Promise<boolean[]> {
    if (last && last.events.length > 0) await this.loggedEvents.putMany(last.events.map((id) => [id, true]));
    return (await this.loggedEvents.getMany(eventIds)).map(Boolean);
  }

  /** As gzip. */
  readPart(part: Part): Promise<Uint8Array> {
    return this.read(this.keyOf(part));
  }

  async writeChunk(file: number, chunk: number, bytes: Uint8Array): Promise<void> {
    const key = this.chunkKey(file, chunk);
    if ((await this.runtime.evidence.size(key)) === undefined) await this.runtime.evidence.put(key, bytes);
  }

  readChunk(file: number, chunk: number): Promise<Uint8Array | undefined> {
    return this.runtime.evidence.get(this.chunkKey(file, chunk));
  }

  async remove(): Promise<void> {
    const { evidence } = this.runtime;
    for await (const key of evidence.list(`${this.id}/`)) await evidence.delete(key);
    await this.loggedEvents.clear();
    await this.parts.clear();
  }

  private async read(key: string): Promise<Uint8Array> {
    const bytes = await this.runtime.evidence.get(key);
    if (bytes === undefined)
      throw new LostError(`The evidence store has lost ${key}. Restore it from a backup.`);
    return bytes;
  }

  private keyOf({ number, head }: Part): string {
    return `${this.id}/${indexKey(number)}-${head.slice(0, 16)}.jsonl.gz`;
  }

  private chunkKey(file: number, chunk: number): string {
    return `${this.id}/files/${file}-${chunk}`;
  }
}
