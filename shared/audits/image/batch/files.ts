import { isUtf8 } from 'node:buffer';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { Entry } from 'yauzl';
import { codeOf, InputError, messageOf } from '../../../support/errors.js';
import { collect } from '../../../support/iterate.js';
import { MAX_IMAGE_BYTES, tooManyBytes } from '../sanitize.js';

const MAX_FILES = 100_000;

/** What file managers and archivers leave behind. */
const CLUTTER = /(?:^|\/)(?:\.(?!\.?\/)|__MACOSX\/|~\$|Thumbs\.db$|desktop\.ini$)/i;

/** A folder or a zip archive. Only what it lists can be read, so no name leads outside it. */
export interface BatchFiles {
  /** Sorted, with `/` between folders, and without clutter. */
  readonly names: readonly string[];
  /** Throws `InputError`, with a cause that can follow the file's name. */
  read(name: string): Promise<Buffer>;
}

/** macOS stores accents decomposed, where a manifest has them composed. */
const plainName = (name: string): string => name.normalize('NFC');

function batchOf<Source>(
  sources: ReadonlyMap<string, Source>,
  read: (source: Source) => Promise<Buffer>,
): BatchFiles {
  return {
    names: [...sources.keys()].sort(),
    async read(name) {
      const source = sources.get(name);
      if (source === undefined) throw new InputError('it is not in the batch');
      try {
        return await read(source);
      } catch (error) {
        if (error instanceof InputError) throw error;
        throw new InputError(`it cannot be read (${codeOf(error) ?? messageOf(error)})`);
      }
    },
  };
}

function checkCount(count: number): void {
  if (count > MAX_FILES) throw new InputError(`it holds more than ${MAX_FILES} files`);
}

async function openFolder(path: string): Promise<BatchFiles> {
  const root = await realpath(path);
  const paths = new Map<string, string>();
  const folders = [''];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const name = folder + entry.name + (entry.isDirectory() ? '/' : '');
      if (CLUTTER.test(name)) continue;
      if (entry.isDirectory()) folders.push(name);
      else paths.set(plainName(name), join(root, name));
    }
    checkCount(paths.size);
  }
  return batchOf(paths, async (file) => {
    if (!(await realpath(file)).startsWith(root + sep)) throw new InputError('it links outside the batch');
    const facts = await stat(file);
    if (!facts.isFile()) throw new InputError('it is not a file');
    if (facts.size > MAX_IMAGE_BYTES) throw tooManyBytes();
    return readFile(file);
  });
}

/** Some archivers write names in UTF-8 without saying so, and yauzl then reads them in the DOS code page. */
const nameOf = ({ fileName, fileNameRaw: raw }: Entry): string =>
  isUtf8(raw) && raw.some((byte) => byte >= 0x80) ? raw.toString().replaceAll('\\', '/') : fileName;

/** Nothing is unpacked to disk. yauzl refuses a path that leaves the archive, and an entry that outgrows its size. */
async function withArchive<T>(
  path: string,
  name: string,
  use: (files: BatchFiles) => Promise<T>,
): Promise<T> {
  const { default: yauzl } = await import('yauzl');
  const archive = await yauzl.openPromise(path, { autoClose: false }).catch(() => {
    throw new InputError(`${name} is neither a folder nor a whole zip archive.`);
  });
  try {
    const entries = new Map<string, Entry>();
    try {
      checkCount(archive.entryCount);
      for await (const entry of archive.eachEntry()) {
        const entryName = plainName(nameOf(entry)).replace(/^\.\//, '');
        if (!/(?:^|\/)$/.test(entryName) && !CLUTTER.test(entryName)) entries.set(entryName, entry);
      }
    } catch (error) {
      throw new InputError(`Cannot use the archive ${name}: ${messageOf(error)}.`);
    }
    return await use(
      batchOf(entries, async (entry) => {
        if (entry.uncompressedSize > MAX_IMAGE_BYTES) throw tooManyBytes();
        if (entry.isEncrypted()) throw new InputError('it is encrypted');
        return Buffer.concat(await collect<Buffer>(await archive.openReadStreamPromise(entry)));
      }),
    );
  } finally {
    archive.close();
  }
}

export async function withBatchFiles<T>(
  { path, name }: { readonly path: string; readonly name: string },
  use: (files: BatchFiles) => Promise<T>,
): Promise<T> {
  const refuse = (error: unknown): never => {
    const cause =
      codeOf(error) === 'ENOENT' ? 'there is no such folder or file' : (codeOf(error) ?? messageOf(error));
    throw new InputError(`Cannot read ${name}: ${cause}.`);
  };
  if (!(await stat(path).catch(refuse)).isDirectory()) return withArchive(path, name, use);
  return use(await openFolder(path).catch(refuse));
}
