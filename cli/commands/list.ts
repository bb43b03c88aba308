import { Option, type Command } from 'commander';
import type { AuditFilter } from '../../shared/engine/audit-filter.js';
import type { AuditView } from '../../shared/engine/audit-view.js';
import { statusSchema } from '../../shared/engine/audit.js';
import { verdictSchema } from '../../shared/engine/verdict.js';
import { paint, textTable } from '../../shared/reports/parts/terminal.js';
import { withDesk } from '../connect.js';
import type { Desk } from '../desk.js';
import { positiveInteger, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

function describe(audits: readonly AuditView[]): string[] {
  if (audits.length === 0) return ['There are no audits to list.'];
  return textTable(
    ['Id', 'Started (UTC)', 'Kind', 'Status', 'Verdict', 'Model', 'Input'],
    audits.map(({ id, createdAt, kind, status, verdict, models, label }) => [
      id,
      createdAt.slice(0, 16).replace('T', ' '),
      kind,
      status,
      verdict ? paint.verdict(verdict) : '',
      models.join(', '),
      label,
    ]),
  );
}

async function newest(desk: Desk, filter: AuditFilter, limit = Infinity): Promise<AuditView[]> {
  const audits: AuditView[] = [];
  for await (const audit of desk.list(filter)) if (audits.push(audit) === limit) break;
  return audits;
}

export function define(command: Command): void {
  command
    .option('--kind <kind>', 'only audits of this kind')
    .addOption(new Option('--status <status>', 'only audits in this state').choices(statusSchema.options))
    .addOption(
      new Option('--verdict <verdict>', 'only audits with this verdict').choices(verdictSchema.options),
    )
    .option('--all', 'include the audits of chat messages and monitors')
    .option('--limit <n>', 'only the newest so many', positiveInteger);
  withCommonFlags(command).action(
    async (flags: CommonFlags & AuditFilter & { all?: boolean; limit?: number }) => {
      const { kind, status, verdict, all, limit } = flags;
      const filter = { kind, status, verdict, origin: all ? 'any' : 'submitted' } as const;
      const audits = await withDesk(flags, (desk) => newest(desk, filter, limit));
      printResult(flags, audits, () => describe(audits));
    },
  );
}
