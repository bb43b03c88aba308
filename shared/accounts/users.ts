import { z } from 'zod';
import { roleSchema, type Role } from '../config/api.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { ConflictError, InputError, NotFoundError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import { collect } from '../support/iterate.js';
import { matchesHash, newToken } from '../support/tokens.js';
import { hashPassword, matchesPassword } from './passwords.js';
import type { Principal } from './principal.js';

const INVITATION_MS = 7 * 24 * 60 * 60_000;

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email('is not an email address'));
export const personNameSchema = z.string().trim().min(1, 'must not be blank').max(100);

export const userSchema = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  role: roleSchema,
  status: z.enum(['invited', 'active', 'disabled']),
  createdAt: z.iso.datetime(),
  createdBy: z.string(),
});
export type User = z.infer<typeof userSchema>;

export const invitationSchema = z.object({
  user: userSchema,
  token: z.string().describe("Shown this once. The person opens the console's /join#<token>"),
  expiresAt: z.iso.datetime(),
});
export type Invitation = z.infer<typeof invitationSchema>;

const storedUserSchema = userSchema.omit({ status: true }).extend({
  format: z.literal(1),
  disabled: z.boolean(),
  passwordHash: z.string().optional(),
  invitation: z.object({ hash: z.string(), expiresAt: z.number() }).optional(),
  /** A session lasts only while this stays the same. */
  generation: z.int(),
});
export type StoredUser = z.infer<typeof storedUserSchema>;

type Person = Pick<User, 'email' | 'name'>;

/** One record for each address, so that two people can never claim the same one. */
const idFor = (email: string): string => sha256(email).slice(0, 24);

function shown(user: StoredUser): User {
  const enabled = user.passwordHash === undefined ? 'invited' : 'active';
  return userSchema.parse({ ...user, status: user.disabled ? 'disabled' : enabled });
}

const spentInvitation = (): InputError =>
  new InputError('This invitation has been used, replaced or has expired. Ask an admin for a new one.');

/** People who sign in with a password. None is ever deleted, so that what they did can be put to a name. */
export class Users {
  private readonly users: Collection<StoredUser>;

  constructor(private readonly runtime: Pick<Runtime, 'records' | 'clock'>) {
    this.users = new Collection(runtime.records, 'users', storedUserSchema);
  }

  find(id: string): Promise<StoredUser | undefined> {
    return this.users.get(id);
  }

  async list(): Promise<User[]> {
    return (await collect(this.users.values())).map(shown).sort((a, b) => a.name.localeCompare(b.name, 'en'));
  }

  async invite(person: Person & { role: Role }, by: Principal): Promise<Invitation> {
    return this.inviteAgain((await this.add(person, by.id)).id);
  }

  /** Also serves for a forgotten password. The old one works until the new one is set. */
  async inviteAgain(id: string): Promise<Invitation> {
    const token = `${id}.${newToken()}`;
    const invitation = { hash: sha256(token), expiresAt: this.runtime.clock.now() + INVITATION_MS };
    const user = await this.change(id, (current) => {
      if (current.disabled)
        throw new ConflictError(`${current.email} is disabled. Enable the account first.`);
      return { ...current, invitation };
    });
    return { user: shown(user), token, expiresAt: new Date(invitation.expiresAt).toISOString() };
  }

  async accept(token: string, password: string): Promise<StoredUser> {
    const [id = ''] = token.split('.');
    const admits = ({ invitation }: StoredUser): boolean =>
      invitation !== undefined &&
      invitation.expiresAt > this.runtime.clock.now() &&
      matchesHash(token, invitation.hash);
    const invited = /^[0-9a-f]{24}$/.test(id) ? await this.find(id) : undefined;
    if (!invited || !admits(invited)) throw spentInvitation();
    const passwordHash = await hashPassword(password);
    return this.change(id, (user) => {
      if (!admits(user)) throw spentInvitation();
      return { ...signedOut(user), passwordHash };
    });
  }

  /** Nothing proves the address, so the account gets the least role. */
  async register({ password, ...person }: Person & { password: string }): Promise<StoredUser> {
    return this.add({ ...person, role: 'submitter', passwordHash: await hashPassword(password) }, 'self');
  }

  /** It takes as long for an unknown address as for a wrong password. */
  async check(email: string, password: string): Promise<StoredUser | undefined> {
    const user = await this.find(idFor(email));
    return (await matchesPassword(password, user?.passwordHash)) && !user?.disabled ? user : undefined;
  }

  async setPassword(id: string, password: string): Promise<StoredUser> {
    const passwordHash = await hashPassword(password);
    return this.change(id, (user) => ({ ...signedOut(user), passwordHash }));
  }

  async update(id: string, changes: Partial<Pick<StoredUser, 'name' | 'role' | 'disabled'>>): Promise<User> {
    return shown(
      await this.change(id, (user) => ({ ...(changes.disabled ? signedOut(user) : user), ...changes })),
    );
  }

  private async add(
    person: Person & Pick<StoredUser, 'role' | 'passwordHash'>,
    by: string,
  ): Promise<StoredUser> {
    const createdAt = new Date(this.runtime.clock.now()).toISOString();
    const id = idFor(person.email);
    const user = {
      format: 1,
      id,
      ...person,
      createdAt,
      createdBy: by,
      disabled: false,
      generation: 0,
    } as const;
    if (await this.users.insert(id, user)) return user;
    throw new ConflictError(`${person.email} already has an account.`);
  }

  private async change(id: string, change: (user: StoredUser) => StoredUser): Promise<StoredUser> {
    const user = await this.users.update(id, (current) => current && change(current));
    if (!user) throw new NotFoundError(`There is no user "${id}".`);
    return user;
  }
}

/** Ends every session, and any invitation. */
const signedOut = (user: StoredUser): StoredUser => ({
  ...user,
  invitation: undefined,
  generation: user.generation + 1,
});
