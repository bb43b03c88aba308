import { Option, type Command } from 'commander';
import type { AuditView } from '../../shared/engine/audit-view.js';
import { statusSchema } from '../../shared/engine/audit.js';
import { paint, textTable } from '../../shared/reports/parts/terminal.js';
import { withDesk } from '../connect.js';
import type { ListRequest } from '../desk.js';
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

export function define(command: Command): void {
  command
    .option('--kind <kind>', 'only audits of this kind')
    .addOption(new Option('--status <status>', 'only audits in this state').choices(statusSchema.options))
    .option('--limit <n>', 'only the newest so many', positiveInteger);
  withCommonFlags(command).action(async (flags: CommonFlags & Partial<ListRequest>) => {
    const { kind, status, limit = Infinity } = flags;
    const audits = await withDesk(flags, (desk) => desk.list({ kind, status, limit }));
    printResult(flags, audits, () => describe(audits));
  });
}
