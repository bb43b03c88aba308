import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

export const PARTIAL_SUFFIX = '.partial';

/** Writes a file so that it appears whole or not at all, and makes its folder if need be. */
export async function writeWhole(
  path: string,
  content: Parameters<typeof writeFile>[1],
  options?: { mode: number },
): Promise<void> {
  const partial = `${path}.${randomUUID()}${PARTIAL_SUFFIX}`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(partial, content, options);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}
