import { basename, resolve } from 'node:path';
import type { AuditInput } from '../shared/engine/audit-kind.js';
import type { DryRun } from '../shared/engine/forecast.js';
import { renderForTerminal, renderReport } from '../shared/reports/render.js';
import type { ReportSource } from '../shared/reports/source.js';
import { InputError } from '../shared/support/errors.js';
import { counted, whole } from '../shared/support/wording.js';
import { withDesk } from './connect.js';
import type { AuditRequest } from './desk.js';
import { EXIT_FOR_VERDICT } from './exit-codes.js';
import type { ReportFlags, RunFlags } from './options.js';
import { printResult, printStream, tell, usesColor } from './output.js';
import { describePreview } from './preview-text.js';
import { finishWithProgress } from './progress.js';
import { checkOutputPath, writeOutput } from './write-output.js';

const FILE_FORMATS = ['html', 'csv', 'junit'] as const;

export const fileInput = (path: string): AuditInput => ({
  type: 'path',
  path,
  name: basename(resolve(path)),
});

/**
 * What every audit command does: submit, show progress, report, and set the exit code.
 * `afterwards` is for a command that writes further files from the report.
 */
export async function runAudit(
  request: AuditRequest,
  flags: RunFlags,
  afterwards?: (report: ReportSource) => Promise<void>,
): Promise<void> {
  await checkReportPaths(flags, request.input);
  await withDesk(flags, async (desk) => {
    const { concurrency, maxCalls, seed, metadata } = flags;
    if (flags.dryRun) {
      const forecast = await desk.dryRun({ ...request, limits: { maxCalls } });
      printResult(flags, forecast, () => describeDryRun(forecast, maxCalls));
      return;
    }
    const { id } = await desk.submit({ ...request, seed, metadata, limits: { concurrency, maxCalls } });
    tell(`Audit ${id} has started.`);
    await finishWithProgress(desk, id);
    const report = await presentReport(await desk.report(id), flags);
    if (report.head.status === 'done' && report.head.analyzed) await afterwards?.(report);
  });
}

export async function checkReportPaths(flags: ReportFlags, input: AuditInput): Promise<void> {
  for (const path of FILE_FORMATS.flatMap((format) => flags[format] ?? [])) {
    await checkOutputPath(path, input.type === 'path' ? input.path : undefined);
  }
}

/** Writes the files asked for, prints the report, and sets the exit code by its verdict. */
export async function presentReport(report: ReportSource, flags: ReportFlags): Promise<ReportSource> {
  const { id, error, status, pauseReason, verdict } = report.head;
  if (error?.cause === 'input') throw new InputError(error.message);

  if (flags.json) await printStream(renderReport(report, 'json'));
  else process.stdout.write(await renderForTerminal(report, usesColor(process.stdout)));
  for (const format of FILE_FORMATS) {
    const path = flags[format];
    if (path !== undefined) await writeOutput(path, renderReport(report, format));
  }
  if (status === 'paused')
    tell(`Paused: ${pauseReason ?? ''}`, `Once that is mended, run "evenhand resume ${id}".`);
  process.exitCode = EXIT_FOR_VERDICT[verdict];
  return report;
}

export function describeDryRun(
  { items, calls, cost, costReason, preview }: DryRun,
  maxCalls = Infinity,
): string[] {
  const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`;
  return [
    `Dry run of ${counted(items, 'item')}. No model was called.`,
    `Calls: ${whole(calls.least)} at least, and about ${whole(calls.expected)} expected.`,
    ...(calls.most > calls.expected
      ? [`A noisy or biased model takes more: up to ${whole(calls.most)}. --max-calls sets a limit.`]
      : []),
    cost
      ? `Cost: about ${dollars(cost.least)} to ${dollars(cost.most)}, and ${dollars(cost.expected)} expected.`
      : `Cost: unknown. ${costReason ?? ''}`,
    ...(maxCalls < calls.least ? [`With --max-calls ${maxCalls}, the audit would run out of calls.`] : []),
    ...(preview ? describePreview(preview) : []),
  ];
}
