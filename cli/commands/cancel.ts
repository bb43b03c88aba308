import type { Command } from 'commander';
import { withDesk } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

export function define(command: Command): void {
  withCommonFlags(command.argument('<id>', 'the audit')).action(async (id: string, flags: CommonFlags) => {
    const audit = await withDesk(flags, (desk) => desk.cancel(id));
    printResult(flags, audit, () => [`Audit ${id} is cancelled. Its results so far are kept.`]);
  });
}
