import { directoryOf } from '../../accounts/directory.js';
import { InputError } from '../../support/errors.js';
import type { Monitor } from './monitor.js';
import type { Services } from './panels.js';

type Sender = NonNullable<Monitor['from']>[number];

/** By a key's name, a user's email address, or an audit's owner, which is all that single sign-on leaves. */
export async function sendersNamed(
  services: Pick<Services, 'runtime'>,
  names: readonly string[],
): Promise<Sender[]> {
  const all = await directoryOf(services.runtime.records);
  return names.flatMap((given) => {
    if (given.startsWith('oidc:')) return [{ account: given, name: given }];
    const found = all.filter(
      ({ account, name, email = name }) => account === given || email.toLowerCase() === given.toLowerCase(),
    );
    if (found.length === 0) throw new InputError(`No key or user is called "${given}".`);
    return found.map(({ account, name }) => ({ account, name }));
  });
}

/** Whoever fills a baseline decides what counts as usual, so a submitter must be named for that. */
export async function mayShapeBaseline(
  services: Services,
  { from }: Monitor,
  owner: string,
): Promise<boolean> {
  if (!from && !services.config.review.strict) return true;
  if (from?.some(({ account }) => account === owner) || /^(local(:|$)|key:bootstrap$)/.test(owner))
    return true;
  return (await directoryOf(services.runtime.records)).some(
    ({ account, role }) => account === owner && role !== 'submitter',
  );
}
