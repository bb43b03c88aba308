import { z } from 'zod';
import { isLocal, type Principal } from '../accounts/principal.js';
import type { Actor } from './evidence.js';

/** Something that a person typed, which may not be blank. */
export const words = (maxLength: number): z.ZodString =>
  z.string().trim().min(1, 'must not be blank').max(maxLength);

/** The field of a request in which a person signs. A key may be shared, so its name is only the default. */
export const signedBy = {
  by: words(200).optional().describe("The person's name. The default is the caller's"),
};

export const actorOf = ({ id, name }: Principal, by: string = name): Actor => ({ by, account: id });

const plain = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** On the command line everyone shares the machine's account, so there only names can tell people apart. */
export const isSamePerson = (a: Actor, b: Actor): boolean =>
  plain(a.by) === plain(b.by) ||
  (a.account === b.account && !isLocal({ id: a.account, name: a.by, role: 'officer' }));
