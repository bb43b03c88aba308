import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { codeOf, InputError, messageOf } from '../support/errors.js';
import type { ExportedFile } from './export-files.js';

/** A stray file would fail verification, and an earlier export may be evidence itself. */
export async function refuseUsedFolder(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return [];
    throw new InputError(
      `Cannot export to ${folder}: ${codeOf(error) === 'ENOTDIR' ? 'it is not a folder' : messageOf(error)}.`,
    );
  });
  if (names.length > 0) throw new InputError(`Cannot export to ${folder}: it is not empty.`);
}

/** The folder appears whole or not at all, readable by its owner alone. */
export async function writeFolder(folder: string, files: Iterable<ExportedFile>): Promise<void> {
  const partial = `${resolve(folder)}.${randomUUID()}.partial`;
  try {
    await mkdir(dirname(partial), { recursive: true });
    await mkdir(partial, { mode: 0o700 });
    for (const { path, content } of files) {
      await mkdir(dirname(join(partial, path)), { recursive: true });
      await writeFile(join(partial, path), content);
    }
    await rmdir(folder).catch(() => undefined);
    await rename(partial, resolve(folder));
  } catch (error) {
    await rm(partial, { recursive: true, force: true });
    throw codeOf(error) === undefined
      ? error
      : new InputError(`Cannot export to ${folder}: ${messageOf(error)}`);
  }
}
