import type { Command } from 'commander';
import { apiPath } from '../../shared/client/connection.js';
import { casesSetAsideSchema } from '../../shared/review/unaudited.js';
import { required } from '../../shared/support/iterate.js';
import { counted } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { positiveInteger, withCommonFlags, withReportFlags, type ReportFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { finishWithProgress } from '../progress.js';
import { remoteDesk } from '../remote-desk.js';
import { presentReport } from '../run-audit.js';

interface Flags extends ReportFlags {
  readonly by?: string;
  readonly reason?: string;
  readonly maxCalls?: number;
}

const retry = (id: string, flags: Flags): Promise<void> =>
  withApi(flags, async (api) => {
    const body = { by: flags.by, maxCalls: flags.maxCalls };
    const made = await api.json('POST', apiPath`/v1/audits/${id}/unaudited/retry`, casesSetAsideSchema, {
      body,
    });
    const [desk, auditId] = [remoteDesk(api), required(made.auditId, 'The new audit')];
    tell(`Audit ${auditId} has taken up ${counted(made.cases, 'case')}.`);
    await finishWithProgress(desk, auditId);
    await presentReport(await desk.report(auditId), flags);
  });

async function dismiss(id: string, flags: Flags): Promise<void> {
  const body = { by: flags.by, reason: flags.reason };
  const made = await withApi(flags, (api) =>
    api.json('POST', apiPath`/v1/audits/${id}/unaudited/dismissal`, casesSetAsideSchema, { body }),
  );
  printResult(flags, made, () => [`Took ${counted(made.cases, 'case')} out of the queue, undecided.`]);
}

export function define(command: Command): void {
  withReportFlags(
    command
      .command('retry')
      .description('audit them again, with the same settings, as a new audit')
      .argument('<id>', 'the audit')
      .option('--by <name>', 'who is asking')
      .option('--max-calls <n>', 'a new budget (default: none)', positiveInteger),
  ).action(retry);
  withCommonFlags(
    command
      .command('dismiss')
      .description('take them out of the queue, undecided')
      .argument('<id>', 'the audit')
      .requiredOption('--by <name>', 'who is dismissing them')
      .requiredOption('--reason <text>', 'why'),
  ).action(dismiss);
}
