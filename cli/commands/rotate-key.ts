import type { Command } from 'commander';
import { rotateKey } from '../../shared/evidence/rotation.js';
import { localUser, openLocalService } from '../local.js';
import { printResult } from '../output.js';

interface Flags {
  readonly by: string;
  readonly reason: string;
  readonly lost?: boolean;
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .requiredOption('--by <name>', 'your name, for the record')
    .requiredOption('--reason <text>', 'why, for the record')
    .option('--lost', 'the old key is gone, so it cannot sign over to the new one')
    .option('--json', 'print one JSON document, and nothing else')
    .action(async (flags: Flags) => {
      const { by, reason, lost = false } = flags;
      const service = await openLocalService({});
      const keys = await rotateKey(
        service.oversight.evidence,
        { by, reason, account: localUser() },
        lost,
      ).finally(() => service.close());
      printResult(flags, keys, () => [
        `The key ${keys.from} has given way to ${keys.to}.`,
        `Make a new backup, and ${lost ? 'hand the output of "evenhand public-key" to whoever holds the old key' : 'keep the old public key: exports still verify against it'}.`,
      ]);
    });
}
