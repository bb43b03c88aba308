import { NotFoundError } from '../../support/errors.js';

export type BlobContent = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/** The folder of replies too large to send directly. */
export const DOWNLOADS = 'downloads/';

/** The folder of files that audits need only while they run. They are never evidence. */
export const SCRATCH = 'scratch/';

/** Files too large for the record store. A key is a `/`-separated path. A blob appears whole or not at all. */
export interface BlobStore {
  put(key: string, content: BlobContent): Promise<void>;

  /** Makes a file on this machine a blob without copying it, and says whether it could. */
  link?(key: string, path: string): Promise<boolean>;

  get(key: string): Promise<Uint8Array | undefined>;

  /** The bytes from `start` up to, but not including, `end`. Throws `NotFoundError`. */
  read(key: string, start: number, end: number): Promise<Uint8Array>;

  /** The content does not pass through this machine, so it may be of any size. Throws `NotFoundError`. */
  copy(from: string, to: string): Promise<void>;

  /** In bytes, or `undefined` when there is no such blob. */
  size(key: string): Promise<number | undefined>;

  /** Lends the blob as a file on this machine, which is not to be changed. Throws `NotFoundError`. */
  withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T>;

  /** The keys under `folder`, which ends with a slash, in order. */
  list(folder: string): AsyncIterable<string>;

  delete(key: string): Promise<void>;
}

export const noSuchBlob = (key: string): NotFoundError =>
  new NotFoundError(`There is no stored file "${key}".`);
