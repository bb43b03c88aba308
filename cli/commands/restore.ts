import type { Command } from 'commander';
import { restore } from '../../shared/runtime/local/backup.js';
import { dataFolder } from '../local.js';
import { printResult } from '../output.js';

export function define(command: Command): void {
  command
    .argument('<file>', 'a backup, to restore into an empty EVENHAND_HOME')
    .option('--json', 'print one JSON document, and nothing else')
    .action(async (file: string, flags: { json?: boolean }) => {
      const summary = await restore(file, dataFolder());
      printResult(flags, summary, () => [`Restored ${dataFolder()} as it was at ${summary.madeAt}.`]);
    });
}
