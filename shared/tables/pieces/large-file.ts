import type { BlobStore } from '../../runtime/ports/blob-store.js';
import type { NamedFile } from '../bytes.js';
import type { Table } from '../table.js';

/** A stored file that is read by ranges, and never whole. */
export interface LargeFile extends Omit<NamedFile, 'path'> {
  readonly blobs: BlobStore;
  readonly key: string;
  readonly bytes: number;
}

/** Which of a file's equal pieces to read. */
export interface Cut {
  readonly index: number;
  readonly count: number;
  /** How many of its first lines end a record of an earlier piece: the `overhang` of the piece before. */
  readonly skip: number;
}

/** The records that start in one piece of a file. */
export interface Piece {
  /** Its lines and rows count from the top of the piece. */
  readonly table: Table;
  readonly lines: number;
  /** How many lines past its end its last record runs. */
  readonly overhang: number;
}

/** How one format is read in pieces. Each `path` is a place for a temporary file. */
export interface Splitter {
  /** Writes enough of the file that `open` gives the columns and the sample of the whole. */
  writeStart(file: LargeFile, path: string, open: () => Promise<Table>): Promise<void>;
  countPieces(file: LargeFile, pieceBytes: number, start: Table): Promise<number>;
  openPiece(file: LargeFile, cut: Cut, start: Table, path: string): Promise<Piece>;
}

/** Where a piece starts and ends, in a file of this many bytes or rows. */
export const boundsOf = ({ index, count }: Cut, size: number): [number, number] => [
  Math.floor((index * size) / count),
  Math.floor(((index + 1) * size) / count),
];

/** A short reply would lose rows unnoticed, so it is an error. */
export async function readRange(
  { blobs, key, bytes }: LargeFile,
  start: number,
  end: number,
): Promise<Buffer> {
  const length = Math.min(end, bytes) - start;
  if (length <= 0) return Buffer.alloc(0);
  const read = await blobs.read(key, start, start + length);
  if (read.length !== length) throw new Error(`${read.length} of ${length} bytes were read`);
  return Buffer.from(read.buffer, read.byteOffset, length);
}
