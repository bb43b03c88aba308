import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { ZipFile } from 'yazl';
import type { Evidence } from './evidence.js';
import { exportFiles, type ExportedFile } from './export-files.js';
import type { SignedManifest } from './manifest.js';
import { storedPieces } from './stored-pieces.js';

async function fill(zip: ZipFile, files: Iterable<ExportedFile>): Promise<void> {
  for (const { path, content } of files) {
    const stream = Readable.from(content, { objectMode: false });
    zip.addReadStream(stream, path, { compressionLevel: 1 });
    await finished(stream);
  }
  zip.end();
}

/** Made as it is read. */
export async function* zipOf(files: Iterable<ExportedFile>): AsyncGenerator<Uint8Array> {
  // In a bundle, a CommonJS package that loads late has only its default export.
  const { default: yazl } = await import('yazl');
  const zip = new yazl.ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  fill(zip, files).catch((error: unknown) => output.destroy(error as Error));
  yield* output as AsyncIterable<Uint8Array>;
}

export const exportArchive = (evidence: Evidence, signed: SignedManifest): AsyncGenerator<Uint8Array> =>
  zipOf(exportFiles(signed, storedPieces(evidence)));
