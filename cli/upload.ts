import { createWriteStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { EvenhandClient } from '../shared/client/client.js';
import { InputError } from '../shared/support/errors.js';
import { withTempFolder } from '../shared/support/temp-folder.js';

/** Uploads a file, or a folder as a zip, and resolves to the upload's id. */
export async function uploadPath(client: EvenhandClient, path: string, name: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new InputError(`${path} does not exist.`);
  if (!found.isDirectory()) {
    if (found.size === 0) throw new InputError(`${path} is empty.`);
    return client.uploadFile(name, path);
  }
  return withTempFolder(async (folder) => {
    const archive = join(folder, 'folder.zip');
    await zipFolder(path, archive);
    return client.uploadFile(name, archive);
  });
}

async function zipFolder(folder: string, archive: string): Promise<void> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  for (const relative of (await readdir(folder, { recursive: true })).sort()) {
    const parts = relative.split(sep);
    const path = join(folder, relative);
    // Hidden files are never part of a batch, and may be no business of the server's.
    if (parts.some((part) => part.startsWith('.')) || !(await stat(path).catch(() => undefined))?.isFile())
      continue;
    zip.addFile(path, parts.join('/'), { compress: false });
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(archive));
}
