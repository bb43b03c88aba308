import { z } from 'zod';
import { readYaml } from '../../shared/config/yaml.js';
import { auditLimitsSchema } from '../../shared/engine/audit.js';
import type { BlobStore } from '../../shared/runtime/ports/blob-store.js';
import { InputError, NotFoundError } from '../../shared/support/errors.js';
import { parseInput } from '../../shared/support/parse-input.js';

const MAX_MANIFEST_BYTES = 2 ** 20;

const manifestSchema = z.strictObject({
  kind: z.string(),
  options: z.record(z.string(), z.unknown()).default({}),
  /** A file of the batch. Without it, the whole folder is the input. */
  input: z.string().min(1).optional(),
  label: z.string().min(1).max(200).optional(),
  webhook: z.string().optional(),
  limits: auditLimitsSchema.optional(),
  seed: z.string().min(1).max(100).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export async function readManifest(blobs: BlobStore, key: string): Promise<Manifest> {
  const size = await blobs.size(key);
  if (size === undefined) throw new NotFoundError(`${key} was deleted before it could be read.`);
  if (size > MAX_MANIFEST_BYTES)
    throw new InputError(`${key} is larger than the 1 MiB that a manifest may be.`);
  const written = await blobs.withFile(key, (path) => readYaml({ path, name: key }));
  return parseInput(manifestSchema, written, key);
}
