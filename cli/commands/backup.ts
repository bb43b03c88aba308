import type { Command } from 'commander';
import { backUp } from '../../shared/runtime/local/backup.js';
import { counted } from '../../shared/support/wording.js';
import { dataFolder } from '../local.js';
import { printResult } from '../output.js';

export function define(command: Command): void {
  command
    .argument('<file>', "the zip file to write. It holds the signing key and applicants' data")
    .option('--json', 'print one JSON document, and nothing else')
    .action(async (file: string, flags: { json?: boolean }) => {
      const summary = await backUp(dataFolder(), file);
      printResult(flags, summary, () => [
        `Backed up ${counted(summary.files, 'file')} of ${dataFolder()} to ${file}.`,
      ]);
    });
}
