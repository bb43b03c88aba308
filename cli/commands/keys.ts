import { Option, type Command } from 'commander';
import { keyInfoSchema, newKeySchema } from '../../shared/accounts/api-keys.js';
import { apiPath } from '../../shared/client/connection.js';
import { roleSchema, type Role } from '../../shared/config/api.js';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { collect } from '../../shared/support/iterate.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';

const DAY_MS = 86_400_000;

export function define(keys: Command): void {
  withCommonFlags(keys.command('create').description('make a key, and print it alone on standard output'))
    .addOption(
      new Option('--role <role>', 'what the key may do').choices(roleSchema.options).makeOptionMandatory(),
    )
    .option('--name <name>', 'who or what will use it')
    .option(
      '--expires <when>',
      'when it stops working: a date as YYYY-MM-DD, or a number of days such as 90d',
    )
    .action(async (flags: CommonFlags & { role: Role; name?: string; expires?: string }) => {
      const days = /^(\d{1,5})d$/.exec(flags.expires ?? '')?.[1];
      const expiresAt = days === undefined ? flags.expires : new Date(Date.now() + Number(days) * DAY_MS);
      const body = { role: flags.role, name: flags.name, expiresAt };
      const made = await withApi(flags, (api) => api.json('POST', '/v1/keys', newKeySchema, { body }));
      printResult(flags, made, () => [made.key]);
      tell(`Made ${made.role} key ${made.id}. Keep it now: only its hash is stored.`);
    });

  withCommonFlags(keys.command('list').description('list keys, without their secrets')).action(
    async (flags: CommonFlags) => {
      const all = await withApi(flags, (api) => collect(api.items('/v1/keys', keyInfoSchema)));
      const rows = all.map((key) => [
        key.prefix,
        key.role,
        key.name,
        key.creator,
        ...[key.createdAt, key.lastUsedAt, key.expiresAt].map((time) => time?.slice(0, 10) ?? ''),
        key.status,
      ]);
      const titles = ['Prefix', 'Role', 'Name', 'Creator', 'Created', 'Last used', 'Expires', 'Status'];
      printResult(flags, all, () => textTable(titles, rows));
    },
  );

  withCommonFlags(keys.command('revoke').description('stop a key from working'))
    .argument('<id>', "the key's prefix, from the list, or its id")
    .action(async (given: string, flags: CommonFlags) => {
      const id = /^evh_([^_]+)/.exec(given)?.[1] ?? given;
      const key = await withApi(flags, (api) => api.json('DELETE', apiPath`/v1/keys/${id}`, keyInfoSchema));
      printResult(flags, key, () => [`Key ${id} is revoked.`]);
    });
}
