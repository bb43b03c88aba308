import { Option, type Command } from 'commander';
import { keyInfoSchema, newKeySchema } from '../../shared/accounts/api-keys.js';
import { apiPath } from '../../shared/client/connection.js';
import { roleSchema, type Role } from '../../shared/config/api.js';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { collect } from '../../shared/support/iterate.js';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';

export function define(keys: Command): void {
  withCommonFlags(keys.command('create').description('make a key, and print it alone on standard output'))
    .addOption(
      new Option('--role <role>', 'what the key may do').choices(roleSchema.options).makeOptionMandatory(),
    )
    .option('--name <name>', 'who or what will use it')
    .action(async (flags: CommonFlags & { role: Role; name?: string }) => {
      const body = { role: flags.role, name: flags.name };
      const made = await withApi(flags, (api) => api.json('POST', '/v1/keys', newKeySchema, { body }));
      printResult(flags, made, () => [made.key]);
      tell(`Made ${made.role} key ${made.id}. Keep it now: only its hash is stored.`);
    });

  withCommonFlags(keys.command('list').description('list keys, without their secrets')).action(
    async (flags: CommonFlags) => {
      const all = await withApi(flags, (api) => collect(api.items('/v1/keys', keyInfoSchema)));
      const rows = all.map((key) => [
        key.id,
        key.role,
        key.name,
        key.createdAt.slice(0, 10),
        key.revokedAt?.slice(0, 10) ?? '',
      ]);
      printResult(flags, all, () => textTable(['Id', 'Role', 'Name', 'Created', 'Revoked'], rows));
    },
  );

  withCommonFlags(keys.command('revoke').description('stop a key from working'))
    .argument('<id>', "the key's id, from the list")
    .action(async (id: string, flags: CommonFlags) => {
      const key = await withApi(flags, (api) => api.json('DELETE', apiPath`/v1/keys/${id}`, keyInfoSchema));
      printResult(flags, key, () => [`Key ${id} is revoked.`]);
    });
}
