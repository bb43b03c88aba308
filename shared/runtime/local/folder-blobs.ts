import { createReadStream } from 'node:fs';
import { link, mkdir, readdir, readFile, realpath, rm, stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { codeOf, InputError, StorageError } from '../../support/errors.js';
import { PARTIAL_SUFFIX, writeWhole } from '../../support/write-whole.js';
import { noSuchBlob, type BlobContent, type BlobStore } from '../ports/blob-store.js';

function unlessMissing(error: unknown): undefined {
  if (!['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error) ?? '')) throw error;
  return undefined;
}

export class FolderBlobs implements BlobStore {
  constructor(private readonly root: string) {}

  async put(key: string, content: BlobContent): Promise<void> {
    try {
      await writeWhole(this.pathOf(key), content);
    } catch (error) {
      if (codeOf(error) !== 'ENOSPC') throw error;
      throw new StorageError(`Cannot write to ${this.root}: the disk is full.`, { cause: error });
    }
  }

  async link(key: string, path: string): Promise<boolean> {
    const target = this.pathOf(key);
    try {
      await mkdir(dirname(target), { recursive: true, mode: 0o700 });
      await link(await realpath(path), target);
      return true;
    } catch {
      // The file is on another disk, or is not this user's to link.
      return false;
    }
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    return readFile(this.pathOf(key)).catch(unlessMissing);
  }

  read(key: string, start: number, end: number): Promise<Uint8Array> {
    return this.withFile(key, (path) => buffer(createReadStream(path, { start, end: end - 1 })));
  }

  copy(from: string, to: string): Promise<void> {
    return this.withFile(from, (path) => this.put(to, createReadStream(path)));
  }

  async size(key: string): Promise<number | undefined> {
    const found = await stat(this.pathOf(key)).catch(unlessMissing);
    return found?.isFile() ? found.size : undefined;
  }

  async withFile<T>(key: string, use: (path: string) => Promise<T>): Promise<T> {
    if ((await this.size(key)) === undefined) throw noSuchBlob(key);
    return use(this.pathOf(key));
  }

  async *list(folder: string): AsyncGenerator<string> {
    const path = this.pathOf(folder.slice(0, -1));
    const entries = await readdir(path, { recursive: true, withFileTypes: true }).catch(unlessMissing);
    yield* (entries ?? [])
      .filter((entry) => entry.isFile() && !entry.name.endsWith(PARTIAL_SUFFIX))
      .map((entry) => relative(this.root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .sort();
  }

  async delete(key: string): Promise<void> {
    await rm(this.pathOf(key), { force: true });
  }

  private pathOf(key: string): string {
    const parts = key.split('/');
    if (parts.some((part) => ['', '.', '..'].includes(part) || /[\\\0]/.test(part))) {
      throw new InputError(`${JSON.stringify(key)} cannot name a stored file.`);
    }
    return join(this.root, ...parts);
  }
}
