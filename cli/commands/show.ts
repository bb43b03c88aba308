import type { Command } from 'commander';
import { compareModels } from '../../shared/audits/counterfactual/index.js';
import { withDesk } from '../connect.js';
import { commaList, withReportFlags, type ReportFlags } from '../options.js';
import { presentReport } from '../run-audit.js';

export function define(command: Command): void {
  command.argument(
    '<id>',
    'the audit; or several of the same cases, joined by commas, to compare their models',
  );
  withReportFlags(command).action(async (ids: string, flags: ReportFlags) => {
    await withDesk(flags, async (desk) => {
      const reports = ids.includes(',') ? await Promise.all(commaList(ids).map((id) => desk.report(id))) : [];
      await presentReport(reports.length > 0 ? await compareModels(reports) : await desk.report(ids), flags);
    });
  });
}
