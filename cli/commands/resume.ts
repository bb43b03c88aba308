import type { Command } from 'commander';
import { withDesk } from '../connect.js';
import { withReportFlags, type ReportFlags } from '../options.js';
import { finishWithProgress } from '../progress.js';
import { presentReport } from '../run-audit.js';

export function define(command: Command): void {
  withReportFlags(command.argument('<id>', 'the audit')).action(async (id: string, flags: ReportFlags) => {
    await withDesk(flags, async (desk) => {
      await desk.resume(id);
      await finishWithProgress(desk, id);
      await presentReport(await desk.report(id), flags);
    });
  });
}
