import type { Command } from 'commander';
import { overrideReportSchema, type OverrideReport } from '../../shared/review/overrides.js';
import { paint, textTable, wrapped } from '../../shared/reports/parts/terminal.js';
import { percent, points, whole } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { EXIT_FOR_VERDICT } from '../exit-codes.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

interface Flags extends CommonFlags {
  readonly from?: string;
  readonly to?: string;
  readonly domain?: string;
  readonly examples?: boolean;
}

const TITLES = {
  against: 'Drafts to approve that were overridden',
  for: 'Drafts to deny that were overridden',
};

function describe({ verdict, headline, groups }: OverrideReport): string[] {
  const tables = Object.entries(TITLES).flatMap(([direction, title]) => {
    const rows = groups
      .filter((group) => group.direction === direction)
      .map((group) => [
        group.attribute,
        group.value,
        `${whole(group.overrides)} of ${whole(group.drafts)}`,
        percent(group.rate),
        group.gap === null ? '' : points(group.gap),
        group.gapInterval?.map(points).join(' to ') ?? '',
        group.verdict ? paint.verdict(group.verdict) : (group.reason ?? ''),
      ]);
    return rows.length === 0
      ? []
      : [
          '',
          paint.strong(title),
          ...textTable(['Attribute', 'Group', '>Overridden', '>Rate', '>Gap', '>95% interval', ''], rows),
        ];
  });
  return [paint.verdict(verdict), ...wrapped(headline), ...tables];
}

export function define(command: Command): void {
  command
    .option('--from <date>', 'the first day of sign-offs, as YYYY-MM-DD')
    .option('--to <date>', 'the last day')
    .option('--domain <name>', 'what was decided (default: lending)')
    .option('--examples', 'include example audits');
  withCommonFlags(command).action(async (flags: Flags) => {
    const { from, to, domain, examples } = flags;
    const report = await withApi(flags, (api) =>
      api.json('GET', '/v1/overrides', overrideReportSchema, { query: { from, to, domain, examples } }),
    );
    printResult(flags, report, () => describe(report));
    process.exitCode = EXIT_FOR_VERDICT[report.verdict];
  });
}
