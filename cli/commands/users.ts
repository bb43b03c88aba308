import { Option, type Command } from 'commander';
import { invitationSchema, userSchema, type Invitation, type User } from '../../shared/accounts/user.js';
import type { EvenhandClient } from '../../shared/client/client.js';
import { apiPath } from '../../shared/client/connection.js';
import { roleSchema, type Role } from '../../shared/config/api.js';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { NotFoundError } from '../../shared/support/errors.js';
import { collect } from '../../shared/support/iterate.js';
import { withApi } from '../connect.js';
import { DEFAULT_PORT } from '../listen.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';

type LinkFlags = CommonFlags & { console?: string };

const roleOption = (): Option =>
  new Option('--role <role>', 'what the person may do').choices(roleSchema.options).makeOptionMandatory();

const consoleOption = (): Option =>
  new Option(
    '--console <url>',
    `the console's address, for the link (default: --api, or port ${DEFAULT_PORT} here)`,
  );

const allUsers = (api: EvenhandClient): Promise<User[]> => collect(api.items('/v1/users', userSchema));

/** One address can have an account with a password, which comes first, and one by single sign-on. */
async function accountsOf(api: EvenhandClient, email: string): Promise<[User, ...User[]]> {
  const [first, ...others] = (await allUsers(api))
    .filter((each) => each.email === email.trim().toLowerCase())
    .sort((a, b) => Number(a.singleSignOn ?? false) - Number(b.singleSignOn ?? false));
  if (!first) throw new NotFoundError(`${email} has no account.`);
  return [first, ...others];
}

function printInvitation(flags: LinkFlags, invitation: Invitation): void {
  const origin = flags.console ?? flags.api ?? `http://127.0.0.1:${DEFAULT_PORT}`;
  const link = `${origin.replace(/\/$/, '')}/join#${invitation.token}`;
  printResult(flags, { ...invitation, link }, () => [link]);
  tell(`Give ${invitation.user.email} this link. It works once, until ${invitation.expiresAt.slice(0, 10)}.`);
}

async function update(
  flags: CommonFlags,
  email: string,
  body: { role: Role } | { disabled: boolean },
): Promise<void> {
  const changed = await withApi(flags, async (api) => {
    const accounts = (await accountsOf(api, email)).slice(0, 'role' in body ? 1 : undefined);
    return Promise.all(
      accounts.map(({ id }) => api.json('PATCH', apiPath`/v1/users/${id}`, userSchema, { body })),
    );
  });
  printResult(flags, changed[0], () => changed.map((user) => `${user.email}: ${user.role}, ${user.status}.`));
}

export function define(users: Command): void {
  const onUser = (name: string, description: string): Command =>
    withCommonFlags(users.command(name).description(description)).argument('<email>', "the person's address");

  onUser('invite', 'invite a person, and print their link alone on standard output')
    .addOption(roleOption())
    .requiredOption('--name <name>', 'as it will appear on their sign-offs')
    .addOption(consoleOption())
    .action(async (email: string, flags: LinkFlags & { role: Role; name: string }) => {
      const body = { email, role: flags.role, name: flags.name };
      printInvitation(
        flags,
        await withApi(flags, (api) => api.json('POST', '/v1/users', invitationSchema, { body })),
      );
    });

  onUser('reset', 'print a link with which a person chooses a new password')
    .addOption(consoleOption())
    .action(async (email: string, flags: LinkFlags) => {
      const invitation = await withApi(flags, async (api) =>
        api.json(
          'POST',
          apiPath`/v1/users/${(await accountsOf(api, email))[0].id}/invitations`,
          invitationSchema,
        ),
      );
      printInvitation(flags, invitation);
    });

  onUser('set-role', "change a person's role")
    .addOption(roleOption())
    .action((email: string, flags: CommonFlags & { role: Role }) =>
      update(flags, email, { role: flags.role }),
    );
  onUser('disable', "end a person's sessions, keys and links, and stop them signing in").action(
    (email: string, flags: CommonFlags) => update(flags, email, { disabled: true }),
  );
  onUser('enable', 'let a person sign in again').action((email: string, flags: CommonFlags) =>
    update(flags, email, { disabled: false }),
  );

  withCommonFlags(users.command('list').description('list accounts')).action(async (flags: CommonFlags) => {
    const all = await withApi(flags, allUsers);
    const rows = all.map((user) => [
      user.email,
      user.name,
      user.role,
      user.status,
      user.singleSignOn ? 'single sign-on' : 'password',
    ]);
    printResult(flags, all, () => textTable(['Email', 'Name', 'Role', 'Status', 'Signs in by'], rows));
  });
}
