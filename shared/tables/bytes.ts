import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf, InputError, messageOf } from '../support/errors.js';

export const CHUNK_BYTES = 128 * 1024;
const SIGNATURE_BYTES = 8;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission was denied',
  Z_BUF_ERROR: 'the gzip data is cut short',
  Z_DATA_ERROR: 'the gzip data is damaged',
};

export interface NamedFile {
  readonly path: string;
  readonly name: string;
  /** A WHATWG label, for text whose encoding the decoder cannot tell. */
  readonly encoding?: string;
}

const unreadable = (name: string, error: unknown): InputError =>
  new InputError(`Cannot read ${name}: ${CAUSES[codeOf(error) ?? ''] ?? messageOf(error)}.`);

/** The first bytes as they are on disk, one character each. */
export async function readSignature({ path, name }: NamedFile): Promise<string> {
  try {
    const facts = await stat(path);
    if (facts.isDirectory()) throw new Error('it is a folder');
    if (!facts.isFile()) throw new Error('it is a pipe or a device, so save it to a file first');
    const file = await open(path);
    const { buffer, bytesRead } = await file
      .read(Buffer.alloc(SIGNATURE_BYTES), 0, SIGNATURE_BYTES, 0)
      .finally(() => file.close());
    return buffer.toString('latin1', 0, bytesRead);
  } catch (error) {
    throw unreadable(name, error);
  }
}

export const isGzip = (signature: string): boolean => signature.startsWith('\x1f\x8b');
export const isZip = (signature: string): boolean => signature.startsWith('PK\x03\x04');
export const isParquet = (signature: string): boolean => signature.startsWith('PAR1\x15');

/** A file's content, unpacked if it is gzip. */
export async function* readBytes(file: NamedFile): AsyncGenerator<Buffer> {
  const gzip = isGzip(await readSignature(file));
  let stream: Readable = createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
  // A failure of either stream reaches the loop below, so the callback has nothing to do.
  if (gzip) stream = pipeline(stream, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  try {
    yield* stream as AsyncIterable<Buffer>;
  } catch (error) {
    throw unreadable(file.name, error);
  }
}
