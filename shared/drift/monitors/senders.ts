import { ApiKeys } from '../../accounts/api-keys.js';
import { Users } from '../../accounts/users.js';
import type { Role } from '../../config/api.js';
import { InputError } from '../../support/errors.js';
import type { Monitor } from './monitor.js';
import type { Services } from './panels.js';

type Sender = NonNullable<Monitor['from']>[number];

async function everyone({ runtime }: Pick<Services, 'runtime'>): Promise<(Sender & { role: Role })[]> {
  const [keys, users] = await Promise.all([new ApiKeys(runtime).list(), new Users(runtime).list()]);
  return [
    ...keys.map(({ id, name, role }) => ({ account: `key:${id}`, name, role })),
    ...users.map(({ id, email, role }) => ({ account: `user:${id}`, name: email, role })),
  ];
}

/** By a key's name, a user's email address, or an audit's owner, which is all that single sign-on leaves. */
export async function sendersNamed(services: Pick<Services, 'runtime'>, names: readonly string[]): Promise<Sender[]> {
  const all = await everyone(services);
  return names.flatMap((given) => {
    if (given.startsWith('oidc:')) return [{ account: given, name: given }];
    const found = all.filter(({ account, name }) => account === given || name.toLowerCase() === given.toLowerCase());
    if (found.length === 0) throw new InputError(`No key or user is called "${given}".`);
    return found.map(({ account, name }) => ({ account, name }));
  });
}

/** Whoever fills a baseline decides what counts as usual, so a submitter must be named for that. */
export async function mayShapeBaseline(services: Services, { from }: Monitor, owner: string): Promise<boolean> {
  if (!from && !services.config.review.strict) return true;
  if (from?.some(({ account }) => account === owner) || /^(local(:|$)|key:bootstrap$)/.test(owner)) return true;
  return (await everyone(services)).some(({ account, role }) => account === owner && role !== 'submitter');
}
