import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Lane } from '../runtime/ports/queue.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { InputError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { inBatches } from '../support/iterate.js';
import type { AuditInput, AuditKind } from './audit-kind.js';
import { auditFolder, scratchFolder } from './audit-store.js';
import type { Audit } from './audit.js';
import type { EngineContext } from './context.js';
import { prepareInput, type UploadInput } from './input.js';

const ITEMS_PER_WRITE = 500;
const DELETES_AT_ONCE = 25;
/** A copy is safe from later edits to the original, so only a file too large to copy quickly is linked. */
const LARGEST_COPY = 128 * 1024 * 1024;
const MAX_INTERACTIVE_ITEMS = 5;

export const laneFor = (itemCount: number): Lane =>
  itemCount <= MAX_INTERACTIVE_ITEMS ? 'interactive' : 'batch';

/** Reads the input into the store. Run again on the same input, it writes the same things. */
export async function prepareAudit(
  { store, runtime, config, models }: EngineContext,
  request: {
    id: string;
    kind: AuditKind;
    options: unknown;
    input: AuditInput | UploadInput;
    maxCalls?: number;
  },
): Promise<{ itemCount: number; lane: Lane }> {
  const { id, kind, options, input, maxCalls } = request;
  const items = store.items(id);
  const unwritten: [string, unknown][] = [];
  let itemCount = 0;

  const spec = await prepareInput(
    runtime,
    { kind, options, input, scratch: scratchFolder(id) },
    {
      config,
      models,
      records: runtime.records,
      maxCalls,
      async keep(name, content) {
        const key = auditFolder(id) + name;
        await runtime.blobs.put(key, content);
        return key;
      },
      async keepFile(name, path) {
        const key = auditFolder(id) + name;
        const isLinked = (await stat(path)).size > LARGEST_COPY && (await runtime.blobs.link?.(key, path));
        if (!isLinked) await runtime.blobs.put(key, createReadStream(path));
        return key;
      },
      async add(item) {
        unwritten.push([indexKey(itemCount++), item]);
        if (unwritten.length >= ITEMS_PER_WRITE) await items.putMany(unwritten.splice(0));
      },
    },
  );
  if (itemCount === 0) throw new InputError('There is nothing to audit: the input is empty.');

  await Promise.all([items.putMany(unwritten), store.specs.putMany([[id, spec]])]);
  return { itemCount, lane: laneFor(itemCount) };
}

/** Only an upload can have any, so other audits are spared the listing. */
export async function clearScratch(
  { blobs }: Runtime,
  { id, uploadKey }: Pick<Audit, 'id' | 'uploadKey'>,
): Promise<void> {
  if (uploadKey === undefined) return;
  for await (const keys of inBatches(blobs.list(scratchFolder(id)), DELETES_AT_ONCE))
    await Promise.all(keys.map((key) => blobs.delete(key)));
}

/** Removes all that the engine holds of an audit. */
export async function removeAudit({ store, runtime, cache }: EngineContext, id: string): Promise<void> {
  for await (const key of runtime.blobs.list(auditFolder(id))) await runtime.blobs.delete(key);
  const { uploadKey, claimKey } = (await store.audits.get(id)) ?? {};
  await clearScratch(runtime, { id, uploadKey });
  if (claimKey !== undefined) await store.idempotencyClaims.delete(claimKey);
  if (uploadKey !== undefined) await runtime.blobs.delete(uploadKey);
  await store.remove(id);
  cache.forget(id);
}
