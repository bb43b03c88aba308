import type { Command } from 'commander';
import { apiPath } from '../../shared/client/connection.js';
import { retentionViewSchema, type RetentionView } from '../../shared/evidence/retention.js';
import { InputError } from '../../shared/support/errors.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

interface Flags extends CommonFlags {
  readonly name?: string;
  readonly by?: string;
  readonly reason?: string;
  readonly release?: boolean;
}

function describe({ id, retainUntil, holds, purge, entries, head }: RetentionView): string[] {
  if (purge) return [`Audit ${id} was purged at ${purge.at} by ${purge.by}: ${purge.reason}`];
  return [
    retainUntil === null
      ? `Audit ${id} is not sealed yet.`
      : `Audit ${id} must be kept until ${retainUntil}.`,
    ...(head === null ? [] : [`Its log ends at entry ${entries}, ${head}.`]),
    ...(holds.length === 0 ? ['It is under no hold.'] : []),
    ...holds.map(
      ({ name, by, at, reason }) => `Hold "${name}", placed on ${at.slice(0, 10)} by ${by}: ${reason}`,
    ),
  ];
}

export function define(command: Command): void {
  command
    .argument('<id>', 'the audit. With no option, its holds and retention are shown')
    .option('--name <name>', 'the hold to place, such as the name of a lawsuit')
    .option('--by <name>', 'who is placing or lifting it')
    .option('--reason <text>', 'why')
    .option('--release', 'lift the hold');
  withCommonFlags(command).action(async (id: string, flags: Flags) => {
    const { name, by, reason, release } = flags;
    const onlyShows = (name ?? by ?? reason ?? release) === undefined;
    if (!onlyShows && [name, by, reason].includes(undefined))
      throw new InputError('A hold needs --name, --by and --reason.');
    const view = await withApi(flags, (api) =>
      onlyShows
        ? api.json('GET', apiPath`/v1/audits/${id}/retention`, retentionViewSchema)
        : api.json('POST', apiPath`/v1/audits/${id}/${release ? 'release' : 'hold'}`, retentionViewSchema, {
            body: { name, by, reason },
          }),
    );
    printResult(flags, view, () => describe(view));
  });
}
