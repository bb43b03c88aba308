import type { Command } from 'commander';
import { changeSchema, type Change } from '../../shared/evidence/changes.js';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { collect } from '../../shared/support/iterate.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

const rowOf = ({ at, type, subject, details: { was, role }, by, account }: Change): string[] => [
  at.slice(0, 16).replace('T', ' '),
  type.replaceAll('-', ' '),
  subject,
  [was, role].filter((each) => typeof each === 'string').join(' to '),
  by === account ? by : `${by} (${account})`,
];

export function define(command: Command): void {
  withCommonFlags(command).action(async (flags: CommonFlags) => {
    const all = await withApi(flags, (api) => collect(api.items('/v1/changes', changeSchema)));
    printResult(flags, all, () => textTable(['When (UTC)', 'Change', 'Of', 'Role', 'By'], all.map(rowOf)));
  });
}
