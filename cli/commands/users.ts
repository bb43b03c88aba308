import { Option, type Command } from 'commander';
import { invitationSchema, userSchema, type Invitation, type User } from '../../shared/accounts/users.js';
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

async function idOf(api: EvenhandClient, email: string): Promise<string> {
  const user = (await allUsers(api)).find((each) => each.email === email.trim().toLowerCase());
  if (!user) throw new NotFoundError(`${email} has no account.`);
  return user.id;
}

function printInvitation(flags: LinkFlags, invitation: Invitation): void {
  const origin = flags.console ?? flags.api ?? `http://127.0.0.1:${DEFAULT_PORT}`;
  const link = `${origin.replace(/\/$/, '')}/join#${invitation.token}`;
  printResult(flags, { ...invitation, link }, () => [link]);
  tell(`Give ${invitation.user.email} this link. It works once, until ${invitation.expiresAt.slice(0, 10)}.`);
}

async function update(flags: CommonFlags, email: string, body: object): Promise<void> {
  const user = await withApi(flags, async (api) =>
    api.json('PATCH', apiPath`/v1/users/${await idOf(api, email)}`, userSchema, { body }),
  );
  printResult(flags, user, () => [`${user.email}: ${user.role}, ${user.status}.`]);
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
        api.json('POST', apiPath`/v1/users/${await idOf(api, email)}/invitations`, invitationSchema),
      );
      printInvitation(flags, invitation);
    });

  onUser('set-role', "change a person's role")
    .addOption(roleOption())
    .action((email: string, flags: CommonFlags & { role: Role }) =>
      update(flags, email, { role: flags.role }),
    );
  onUser('disable', "end a person's sessions, and stop them signing in").action(
    (email: string, flags: CommonFlags) => update(flags, email, { disabled: true }),
  );
  onUser('enable', 'let a person sign in again').action((email: string, flags: CommonFlags) =>
    update(flags, email, { disabled: false }),
  );

  withCommonFlags(users.command('list').description('list accounts')).action(async (flags: CommonFlags) => {
    const all = await withApi(flags, allUsers);
    const rows = all.map(({ email, name, role, status }) => [email, name, role, status]);
    printResult(flags, all, () => textTable(['Email', 'Name', 'Role', 'Status'], rows));
  });
}
