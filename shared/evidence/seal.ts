import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { auditFolder, type AuditStore } from '../engine/audit-store.js';
import type { Audit } from '../engine/audit.js';
import type { BlobStore } from '../runtime/ports/blob-store.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { packageVersion } from '../support/package-files.js';
import type { Statement } from './entry.js';
import { itemStatements } from './item-statements.js';
import { Draft, type KeptFile, type Log, type Part } from './log.js';

/** A part or a chunk must fit in one API response. Parts also bound memory, and what a crash makes sealing repeat. */
const PART_CHARACTERS = 2_000_000;
const CHUNK_BYTES = 3_000_000;
const FILES_PER_PART = 200;

const VERSION = packageVersion();

type Progress = NonNullable<Part['sealing']>;

interface Step {
  readonly statement: Statement;
  /** What is in the log once this statement is. The last step has none. */
  readonly sealing?: Progress;
  readonly file?: KeptFile;
}

interface Sources {
  readonly runtime: Pick<Runtime, 'records' | 'blobs'>;
  readonly store: AuditStore;
}

/** Copies an ended audit into its log. It takes up where an earlier run stopped, and any number may run at once. */
export async function seal(sources: Sources, audit: Audit, log: Log): Promise<Part> {
  for (;;) {
    const last = await log.lastPart();
    if (last && !last.sealing) return last;
    const sealed = await writeParts(log, last, stepsOf(sources, audit, log, last?.sealing), audit);
    if (sealed) return sealed;
  }
}

/** Resolves to `undefined` if another writer got in. */
async function writeParts(
  log: Log,
  start: Part | undefined,
  steps: AsyncIterable<Step>,
  { createdAt, endedAt = createdAt }: Audit,
): Promise<Part | undefined> {
  let draft = new Draft(log.id, start);
  let files: KeptFile[] = [];
  for await (const { statement, sealing, file } of steps) {
    draft.add(statement);
    if (file) files.push(file);
    if (sealing && draft.text.length < PART_CHARACTERS && files.length < FILES_PER_PART) continue;
    const part = await log.commit(draft, { sealing, files, activeAt: endedAt });
    if (!part) return undefined;
    [draft, files] = [new Draft(log.id, part), []];
  }
  return draft.after;
}

async function* stepsOf(sources: Sources, audit: Audit, log: Log, done?: Progress): AsyncGenerator<Step> {
  const { runtime, store } = sources;
  const { id, kind, createdAt, endedAt, itemCount, label, owner, models, seed, limits } = audit;
  const progress = { files: 0, items: 0, ...done };
  if (!done) {
    const facts = { id, kind, createdAt, endedAt, itemCount, evenhand: VERSION };
    const content = { label, owner, models, seed, limits, spec: await store.specs.get(id) };
    yield { statement: { type: 'audit', facts, content }, sealing: { ...progress } };
  }

  let number = 0;
  for await (const key of runtime.blobs.list(auditFolder(id))) {
    if (++number <= progress.files) continue;
    const name = key.slice(auditFolder(id).length);
    const { chunks, ...copied } = await copyFile(runtime.blobs, key, log, number);
    progress.files = number;
    const statement = { type: 'file', facts: { file: number }, content: { name, ...copied } };
    yield { statement, sealing: { ...progress }, file: { number, name, chunks } };
  }

  for await (const statement of itemStatements(runtime.records, store, audit, progress.items)) {
    progress.items++;
    yield { statement, sealing: { ...progress } };
  }

  const { status, verdict, error, round } = audit;
  const summary = status === 'done' && !error ? await store.summaries.get(id) : undefined;
  const facts = {
    status,
    verdict,
    rounds: round?.number ?? 0,
    calls: summary?.calls,
    servedModels: summary?.servedModels,
  };
  yield { statement: { type: 'outcome', facts, content: { error, summary } } };
}

function copyFile(
  blobs: BlobStore,
  key: string,
  log: Log,
  file: number,
): Promise<{ bytes: number; sha256: string; chunks: number }> {
  return blobs.withFile(key, async (path) => {
    const hash = createHash('sha256');
    let [bytes, chunks] = [0, 0];
    for await (const chunk of createReadStream(path, {
      highWaterMark: CHUNK_BYTES,
    }) as AsyncIterable<Buffer>) {
      hash.update(chunk);
      bytes += chunk.length;
      await log.writeChunk(file, ++chunks, chunk);
    }
    return { bytes, sha256: hash.digest('hex'), chunks };
  });
}
