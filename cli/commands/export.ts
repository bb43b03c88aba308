import type { Command } from 'commander';
import { exportFiles, manifestIn } from '../../shared/evidence/export-files.js';
import { refuseUsedFolder, writeFolder } from '../../shared/evidence/export-folder.js';
import { signedManifestSchema, type Manifest } from '../../shared/evidence/manifest.js';
import { counted } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';
import { remotePieces } from '../remote-pieces.js';
import { describeManifest } from '../review/describe-manifest.js';

interface Flags extends CommonFlags {
  readonly out: string;
  readonly from?: string;
  readonly to?: string;
  readonly redact?: boolean;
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
      await writeFolder(out, exportFiles(signed, remotePieces(api)));
      return manifestIn(signed);
    });
    printResult(flags, { folder: out, ...manifest }, () => describe(out, manifest));
  });
}
