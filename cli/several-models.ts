import { randomUUID } from 'node:crypto';
import type { DryRun } from '../shared/engine/forecast.js';
import { compareModels } from '../shared/audits/counterfactual/index.js';
import type { ReportSource } from '../shared/reports/source.js';
import { withDesk } from './connect.js';
import type { AuditRequest } from './desk.js';
import type { RunFlags } from './options.js';
import { printResult, tell } from './output.js';
import { finishWithProgress } from './progress.js';
import { checkReportPaths, describeDryRun, presentReport } from './run-audit.js';

type ModelRequest = AuditRequest & { readonly options: { readonly model: string } };

/** Audits each model on the same cases, in the same order, and then compares them. */
export async function runSeveralModels(requests: readonly ModelRequest[], flags: RunFlags): Promise<void> {
  const { concurrency, maxCalls, metadata, seed = randomUUID() } = flags;
  await withDesk(flags, async (desk) => {
    // A dry run of each comes first, so that a fault in the last model is found before the first is paid for.
    const forecasts: (DryRun & { model: string })[] = [];
    for (const request of requests) {
      await checkReportPaths(flags, request.input);
      forecasts.push({ model: request.options.model, ...(await desk.dryRun(request)) });
    }
    if (flags.dryRun) {
      printResult(flags, forecasts, () =>
        forecasts.flatMap((it) => [`${it.model}:`, ...describeDryRun(it, maxCalls), '']),
      );
      return;
    }

    const reports: ReportSource[] = [];
    for (const request of requests) {
      const { id } = await desk.submit({ ...request, seed, metadata, limits: { concurrency, maxCalls } });
      tell(`Audit ${id} of ${request.options.model} has started.`);
      await finishWithProgress(desk, id);
      reports.push(await desk.report(id));
    }
    const unfinished = reports.find(({ head }) => head.status !== 'done' || !head.analyzed);
    await presentReport(unfinished ?? (await compareModels(reports)), flags);
    const ids = reports.map(({ head }) => head.id).join(',');
    if (unfinished) tell(`When every audit has finished, compare them with "evenhand show ${ids}".`);
  });
}
