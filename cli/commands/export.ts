import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { apiPath, type Connection } from '../../shared/client/connection.js';
import {
  exportFiles,
  manifestIn,
  type ExportedFile,
  type ExportSource,
} from '../../shared/evidence/export-files.js';
import { logPageSchema, signedManifestSchema, type Manifest } from '../../shared/evidence/manifest.js';
import { codeOf, InputError, messageOf } from '../../shared/support/errors.js';
import { counted } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';
import { describeManifest } from '../review/describe-manifest.js';

interface Flags extends CommonFlags {
  readonly out: string;
  readonly from?: string;
  readonly to?: string;
  readonly redact?: boolean;
}

const piecesFrom = (api: Connection): ExportSource => ({
  logPage: (id, request) =>
    api.json('GET', apiPath`/v1/evidence/logs/${id}`, logPageSchema, { query: { ...request } }),
  async chunk(id, file, chunk) {
    const response = await api.send('GET', apiPath`/v1/evidence/logs/${id}/files/${file}/${chunk}`);
    return new Uint8Array(await response.arrayBuffer());
  },
});

/** A stray file would fail verification, and an earlier export may be evidence itself. */
async function refuseUsedFolder(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return [];
    throw new InputError(
      `Cannot export to ${folder}: ${codeOf(error) === 'ENOTDIR' ? 'it is not a folder' : messageOf(error)}.`,
    );
  });
  if (names.length > 0) throw new InputError(`Cannot export to ${folder}: it is not empty.`);
}

/** The folder appears whole or not at all, readable by its owner alone. */
async function writeFolder(folder: string, files: Iterable<ExportedFile>): Promise<void> {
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

const describe = (folder: string, manifest: Manifest): string[] => [
  `Exported ${counted(manifest.logs.length, 'log')} to ${folder}${manifest.redacted ? ', redacted' : ''}.`,
  ...describeManifest(manifest),
];

export function define(command: Command): void {
  command
    .argument('[id]', 'one audit. Leave it out to export a period')
    .requiredOption('--out <folder>', 'a new or empty folder')
    .option('--from <date>', 'audits started on or after this day, as YYYY-MM-DD')
    .option('--to <date>', 'audits started on or before this day')
    .option('--redact', 'leave out inputs, replies and reasons, and keep their salted hashes');
  withCommonFlags(command).action(async (auditId: string | undefined, flags: Flags) => {
    const { out, from, to, redact: redacted } = flags;
    await refuseUsedFolder(out);
    const manifest = await withApi(flags, async (api) => {
      const signed = await api.json('POST', '/v1/evidence/manifests', signedManifestSchema, {
        body: { auditId, from, to, redacted },
      });
      await writeFolder(out, exportFiles(signed, piecesFrom(api)));
      return manifestIn(signed);
    });
    printResult(flags, { folder: out, ...manifest }, () => describe(out, manifest));
  });
}
