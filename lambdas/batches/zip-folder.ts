import { Zip, ZipPassThrough } from 'fflate';
import { refuseOversized } from '../../shared/runtime/aws/s3-blobs.js';
import type { BlobStore } from '../../shared/runtime/ports/blob-store.js';
import { InputError, TooLargeError } from '../../shared/support/errors.js';
import { allEnded, inBatches } from '../../shared/support/iterate.js';
import { whole } from '../../shared/support/wording.js';

/** A plain zip archive counts its entries in 16 bits. */
const MAX_FILES = 65_000;
const FILES_AT_ONCE = 16;

/** The blobs at `folder` + each of `names`, as a zip archive. Images do not compress, so they are only stored. */
export async function* zipFolder(
  blobs: BlobStore,
  folder: string,
  names: readonly string[],
): AsyncGenerator<Uint8Array> {
  if (names.length > MAX_FILES) throw new TooLargeError(`${folder} has more than ${whole(MAX_FILES)} files.`);
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  let bytes = 0;
  for await (const batch of inBatches(names, FILES_AT_ONCE)) {
    // Sizes come first, so that a huge file is refused before it is in memory.
    for (const size of await allEnded(batch.map((name) => blobs.size(folder + name)))) bytes += size ?? 0;
    refuseOversized(folder, bytes);
    const files = await allEnded(
      batch.map(async (name) => ({ name, content: await blobs.get(folder + name) })),
    );
    for (const { name, content } of files) {
      if (!content) throw new InputError(`${folder + name} was deleted while the batch was being read.`);
      const entry = new ZipPassThrough(name);
      zip.add(entry);
      entry.push(content, true);
    }
    yield* ready.splice(0);
  }
  zip.end();
  yield* ready;
}
