import type { Command } from 'commander';
import { withDesk } from '../connect.js';
import { withReportFlags, type ReportFlags } from '../options.js';
import { presentReport } from '../run-audit.js';

export function define(command: Command): void {
  withReportFlags(command.argument('<id>', 'the audit')).action(async (id: string, flags: ReportFlags) => {
    await withDesk(flags, (desk) => presentReport(desk, id, flags));
  });
}
