import { posix } from 'node:path';
import type { UploadInput } from '../../shared/engine/input.js';
import { isNamedModel } from '../../shared/models/catalog.js';
import { FOLDERS, MANIFEST_NAMES } from '../../shared/runtime/aws/settings.js';
import type { BlobStore } from '../../shared/runtime/ports/blob-store.js';
import type { Service } from '../../shared/service/service.js';
import { ConflictError, InputError, UserError } from '../../shared/support/errors.js';
import { sha256 } from '../../shared/support/hash.js';
import { collect } from '../../shared/support/iterate.js';
import { parseInput } from '../../shared/support/parse-input.js';
import { readManifest, type Manifest } from './manifest.js';
import type { WrittenManifest } from './s3-event.js';
import { zipFolder } from './zip-folder.js';

const OWNER = 's3-trigger';

/** Starts the manifest's audit, once. Nobody waits for an answer, so the outcome is left in a receipt. */
export async function startBatch(service: Service, written: WrittenManifest): Promise<void> {
  const { blobs, notifier, metrics } = service.runtime;
  const { batch, key, revision } = written;
  const leaveReceipt = (outcome: { auditId: string } | { error: string }): Promise<void> =>
    blobs.put(`${FOLDERS.receipts}${batch}.json`, JSON.stringify({ manifest: key, revision, ...outcome }));
  try {
    await leaveReceipt({ auditId: await submit(service, written) });
  } catch (error) {
    // A late repeat of an event whose manifest has since been replaced. Its audit was started the first time.
    if (error instanceof ConflictError) return;
    if (!(error instanceof UserError)) throw error;
    metrics.count('BatchesRefused');
    await notifier.notify(`The batch ${batch} was not audited`, error.message);
    await leaveReceipt({ error: error.message });
  }
}

async function submit(service: Service, written: WrittenManifest): Promise<string> {
  const { engine, runtime, config } = service;
  const manifest = await readManifest(runtime.blobs, written.key);
  const kind = await engine.kind(manifest.kind);
  const options = parseInput(kind.schemas.options, manifest.options, `${written.key}: options`);
  // As in the API, whoever can write a file must not be able to aim the workers at an address.
  if (!kind.modelsNamed(options).every((model) => isNamedModel(model, config.models))) {
    throw new InputError(
      `${written.key}: a model must be built in, or named in the deployment's configuration.`,
    );
  }
  const { webhook, ...request } = manifest;
  if (webhook !== undefined && !Object.hasOwn(config.webhooks, webhook)) {
    throw new InputError(`${written.key}: "${webhook}" is not the name of a configured webhook.`);
  }
  const tags = webhook === undefined ? undefined : { webhook };
  const idempotencyKey = sha256(`${written.key}@${written.revision}`);
  const input = await copyInput(runtime.blobs, written, manifest, idempotencyKey);
  return (
    await engine.submit({ label: written.batch, ...request, input, tags, owner: OWNER, idempotencyKey })
  ).id;
}

/** The audit gets a copy, which later writes to the batch cannot change, and which a purge may delete. */
async function copyInput(
  blobs: BlobStore,
  { batch, key }: WrittenManifest,
  { input }: Manifest,
  uploadId: string,
): Promise<UploadInput> {
  const folder = `${FOLDERS.batches}${batch}/`;
  const blobKey = `${FOLDERS.uploads}batch-${uploadId}`;
  const upload = { type: 'upload', blobKey, name: posix.basename(input ?? `${batch}.zip`) } as const;
  if ((await blobs.size(blobKey)) !== undefined) return upload;

  if (input === undefined) {
    const names = (await collect(blobs.list(folder)))
      .map((file) => file.slice(folder.length))
      .filter((name) => !MANIFEST_NAMES.includes(name));
    if (names.length === 0)
      throw new InputError(`${folder} holds nothing but its manifest. Write the manifest last.`);
    await blobs.put(blobKey, zipFolder(blobs, folder, names));
    return upload;
  }

  const source = posix.join(folder, input);
  if (!source.startsWith(folder) || (await blobs.size(source)) === undefined) {
    throw new InputError(`${key}: ${folder} has no file ${JSON.stringify(input)}. Write the manifest last.`);
  }
  await blobs.copy(source, blobKey);
  return upload;
}
