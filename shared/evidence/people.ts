import { z } from 'zod';
import { isLocal, isSignedIn, type Principal } from '../accounts/principal.js';
import type { Guards } from '../config/guards.js';
import { ForbiddenError } from '../support/errors.js';
import type { Actor } from './evidence.js';

/** Something that a person typed, which may not be blank. */
export const words = (maxLength: number): z.ZodString =>
  z.string().trim().min(1, 'must not be blank').max(maxLength);

/** The field of a request in which a person signs. A key may be shared, so its name is only the default. */
export const signedBy = {
  by: words(200)
    .optional()
    .describe('The person for whom a key acts. Someone who is signed in always signs their own name'),
};

/** A program may name its user. A person signs their own name, whatever the request says. */
export function actorOf(principal: Principal, named: string = principal.name, guards?: Guards): Actor {
  const { id, name, person = id } = principal;
  const by = isSignedIn(principal) ? name : named;
  if (plain(by) !== plain(named))
    guards?.raise(`You are signed in as ${name}, and can sign only under that name.`, ForbiddenError);
  return {
    by,
    account: id,
    ...(by !== name && !isLocal(principal) && { accountName: name }),
    ...(person !== id && { person }),
  };
}

const plain = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const isKey = ({ account }: Actor): boolean => account.startsWith('key:');

const haveOnePerson = (a: Actor, b: Actor): boolean => (a.person ?? a.account) === (b.person ?? b.account);

/** An admin may have made them for two officers, or kept both. */
export const shareOneKeyMaker = (a: Actor, b: Actor): boolean => isKey(a) && isKey(b) && haveOnePerson(a, b);

/** On the command line everyone shares the machine's account, so there only names can tell people apart. */
export function isSamePerson(a: Actor, b: Actor): boolean {
  if (plain(a.by) === plain(b.by)) return true;
  if (isLocal({ id: a.account })) return false;
  return a.account === b.account || (haveOnePerson(a, b) && !shareOneKeyMaker(a, b));
}
