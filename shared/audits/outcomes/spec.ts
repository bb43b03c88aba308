import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import type { BlobStore } from '../../runtime/ports/blob-store.js';
import { procedureShape } from '../common/procedure.js';
import { censusTablesSchema, type CensusTables } from './bisg/tables.js';
import { outcomesOptionsSchema } from './options.js';

export const specSchema = z.object({
  ...procedureShape,
  options: outcomesOptionsSchema,
  /** `key` is in the blob store, as is `censusKey`. */
  table: z.object({
    name: z.string(),
    key: z.string(),
    bytes: z.int().optional(),
    sha256: z.string().optional(),
    /** Into how many it is split. Without this, one task reads it whole. */
    pieces: z.int().positive().optional(),
  }),
  censusKey: z.string().optional(),
});
export type Spec = z.infer<typeof specSchema>;

export async function storedCensus({ censusKey }: Spec, blobs: BlobStore): Promise<CensusTables | undefined> {
  if (censusKey === undefined) return undefined;
  return censusTablesSchema.parse(
    JSON.parse(await blobs.withFile(censusKey, (path) => readFile(path, 'utf8'))),
  );
}
