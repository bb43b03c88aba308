import { Option, type Command } from 'commander';
import { z } from 'zod';
import { apiPath, type Connection } from '../../shared/client/connection.js';
import {
  MOST_PURGED_AT_ONCE,
  retentionViewSchema,
  type RetentionView,
} from '../../shared/evidence/retention.js';
import { InputError } from '../../shared/support/errors.js';
import { collect, inBatches } from '../../shared/support/iterate.js';
import { counted } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

interface Flags extends CommonFlags {
  readonly by?: string;
  readonly reason?: string;
  readonly expired?: boolean;
  readonly early?: boolean;
  readonly list?: boolean;
}

const listExpired = (api: Connection): Promise<RetentionView[]> =>
  collect(api.items('/v1/evidence/expired', retentionViewSchema));

const describeExpired = ({ id, retainUntil, holds }: RetentionView): string =>
  `${id} expired on ${retainUntil ?? ''}${holds.length > 0 ? ', and is kept under a hold' : ''}.`;

interface Outcome {
  readonly purged: RetentionView[];
  readonly held: RetentionView[];
}

async function purgeOne(api: Connection, id: string, { by, reason, early }: Flags): Promise<Outcome> {
  const body = { by, reason, early };
  const purged = await api.json('POST', apiPath`/v1/audits/${id}/purge`, retentionViewSchema, { body });
  return { purged: [purged], held: [] };
}

async function purgeExpired(api: Connection, { by, reason }: Flags): Promise<Outcome> {
  const expired = await listExpired(api);
  const free = expired.flatMap(({ id, holds }) => (holds.length === 0 ? id : []));
  const reply = z.object({ items: z.array(retentionViewSchema) });
  const purged: RetentionView[] = [];
  for await (const ids of inBatches(free, MOST_PURGED_AT_ONCE)) {
    const { items } = await api.json('POST', '/v1/evidence/purges', reply, { body: { by, reason, ids } });
    purged.push(...items);
  }
  return { purged, held: expired.filter(({ holds }) => holds.length > 0) };
}

export function define(command: Command): void {
  command
    .argument('[id]', 'one audit')
    .option('--expired', 'every audit that is past its retention period and under no hold')
    .option('--by <name>', 'who is purging')
    .option('--reason <text>', 'why')
    .addOption(new Option('--early', 'purge one audit within its retention period').conflicts('expired'))
    .option('--list', 'purge nothing: list the expired audits');
  withCommonFlags(command).action(async (id: string | undefined, flags: Flags) => {
    if (flags.list && id === undefined) {
      const expired = await withApi(flags, listExpired);
      printResult(flags, expired, () =>
        expired.length === 0 ? ['No audit has expired.'] : expired.map(describeExpired),
      );
      return;
    }
    if (flags.list || (id === undefined) !== (flags.expired === true))
      throw new InputError('Give one of: an audit, --expired or --list.');
    if (flags.by === undefined || flags.reason === undefined)
      throw new InputError('A purge needs --by and --reason.');
    const outcome = await withApi(flags, (api) =>
      id === undefined ? purgeExpired(api, flags) : purgeOne(api, id, flags),
    );
    printResult(flags, outcome, () => [
      `Purged ${counted(outcome.purged.length, 'audit')}.`,
      ...outcome.purged.map((audit) => `  ${audit.id}`),
      ...outcome.held.map(describeExpired),
    ]);
  });
}
