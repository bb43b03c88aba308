import { constants } from 'node:fs';
import { access, mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, InputError, messageOf } from '../shared/support/errors.js';
import { writeWhole } from '../shared/support/write-whole.js';
import { tell } from './output.js';

const cannotWrite = (path: string, error: unknown): InputError =>
  new InputError(
    `Cannot write ${path}: ${codeOf(error) === 'ENOSPC' ? 'the disk is full.' : messageOf(error)}`,
  );

/** Finds a bad path before an audit is paid for, and never lets a report replace the input. */
export async function checkOutputPath(path: string, inputPath?: string): Promise<void> {
  const [existing, input] = await Promise.all(
    [path, inputPath].map(async (each) =>
      each === undefined ? undefined : stat(each).catch(() => undefined),
    ),
  );
  if (existing && !existing.isFile()) throw new InputError(`Cannot write ${path}: it is not a file.`);
  if (existing && existing.ino === input?.ino && existing.dev === input.dev) {
    throw new InputError(`Cannot write ${path}: it is the input.`);
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export async function writeOutput(path: string, content: Parameters<typeof writeWhole>[1]): Promise<void> {
  await checkOutputPath(path);
  try {
    await writeWhole(path, content);
  } catch (error) {
    throw codeOf(error) === undefined ? error : cannotWrite(path, error);
  }
  tell(`Wrote ${path}`);
}
