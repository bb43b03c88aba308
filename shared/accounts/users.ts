import type { Role } from '../config/api.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { ConflictError, NotFoundError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import { collect } from '../support/iterate.js';
import type { ChangeListener } from './change.js';
import { hashPassword, matchesPassword } from './passwords.js';
import type { Principal } from './principal.js';
import { principalOf, shown, storedUserSchema, type Issuer, type StoredUser, type User } from './user.js';

export type Person = Pick<User, 'email' | 'name'>;
type Changes = Partial<Pick<StoredUser, 'name' | 'role' | 'disabled'>>;

/** One record for each address or identity at the provider, so that two people can never claim the same one. */
const idFor = (identity: string): string => sha256(identity).slice(0, 24);

/** Ends every session, and any invitation. */
export const signedOut = (user: StoredUser): StoredUser => ({
  ...user,
  invitation: undefined,
  generation: user.generation + 1,
});

/** Everyone who signs in. None is ever deleted, so that what they did can be put to a name. */
export class Users {
  private readonly users: Collection<StoredUser>;

  constructor(
    private readonly runtime: Pick<Runtime, 'records' | 'clock'>,
    private readonly onChange: ChangeListener,
  ) {
    this.users = new Collection(runtime.records, 'users', storedUserSchema);
  }

  find(id: string): Promise<StoredUser | undefined> {
    return this.users.get(id);
  }

  /** By a principal's `person`. */
  async findPerson(person = ''): Promise<StoredUser | undefined> {
    if (person.startsWith('oidc:')) return this.find(idFor(person));
    return person.startsWith('user:') ? this.find(person.slice('user:'.length)) : undefined;
  }

  async list(): Promise<User[]> {
    return (await collect(this.users.values())).map(shown).sort((a, b) => a.name.localeCompare(b.name, 'en'));
  }

  async asIssuer({ person }: Principal): Promise<Issuer | undefined> {
    return person === undefined ? undefined : { person, term: (await this.findPerson(person))?.term ?? 0 };
  }

  /** The highest role that what they issued may still have, if any. It is read at each use, so nothing can be missed. */
  async authorityOf({ person, term }: Issuer): Promise<Role | undefined> {
    const user = await this.findPerson(person);
    if (!user) return 'admin';
    return user.disabled || user.term !== term ? undefined : user.role;
  }

  /** Nothing proves the address, so the account gets the least role. */
  async register({ password, ...person }: Person & { password: string }): Promise<StoredUser> {
    return this.add({ ...person, role: 'submitter', passwordHash: await hashPassword(password) });
  }

  /** It takes as long for an unknown address as for a wrong password. */
  async check(email: string, password: string): Promise<StoredUser | undefined> {
    const user = await this.find(idFor(email));
    return (await matchesPassword(password, user?.passwordHash)) && !user?.disabled ? user : undefined;
  }

  async setPassword(id: string, password: string): Promise<StoredUser> {
    const passwordHash = await hashPassword(password);
    const user = await this.change(id, (current) => ({ ...signedOut(current), passwordHash }));
    await this.tell('password-set', principalOf(user), user);
    return user;
  }

  async update(id: string, changes: Changes, by: Principal): Promise<User> {
    const { disabled, role = 'admin' } = changes;
    if ((disabled || role !== 'admin') && (await this.findPerson(by.person))?.id === id)
      throw new ConflictError('Another admin must disable your account or lower your role.');
    let before: Changes = {};
    const user = await this.change(id, (current) => {
      if (current.singleSignOn && (changes.role ?? current.role) !== current.role)
        throw new ConflictError(
          `The role of ${current.email} comes from their groups. Change it at the identity provider.`,
        );
      before = { name: current.name, role: current.role, disabled: current.disabled };
      if ((disabled ?? current.disabled) === current.disabled) return { ...current, ...changes };
      return { ...signedOut(current), ...changes, term: current.term + 1 };
    });
    if (before.name !== user.name)
      await this.tell('user-renamed', by, user, { name: user.name, formerName: before.name });
    if (before.role !== user.role) await this.tell('role-changed', by, user, { was: before.role });
    if (before.disabled !== user.disabled)
      await this.tell(user.disabled ? 'user-disabled' : 'user-enabled', by, user);
    return shown(user);
  }

  /** Keeps up with what the identity provider last said of a person, so that their keys follow their role. */
  async follow(principal: Principal & { person: string }, email: string, asOf: number): Promise<StoredUser> {
    const { name, role, person } = principal;
    const known = await this.findPerson(person);
    if (!known) {
      const user = this.fresh(idFor(person), { email, name, role, singleSignOn: true, roleAsOf: asOf });
      if (await this.users.insert(user.id, user)) await this.tell('user-added', principal, user);
      return user;
    }
    const isNews = (user: StoredUser): boolean => user.role !== role && asOf >= (user.roleAsOf ?? 0);
    if (!isNews(known)) return known;
    const user = await this.change(known.id, (now) => (isNews(now) ? { ...now, role, roleAsOf: asOf } : now));
    await this.tell('role-changed', principal, user, { was: known.role, source: 'identity provider' });
    return user;
  }

  /** With no one to add them, they add themselves. */
  async add(person: Person & Pick<StoredUser, 'role' | 'passwordHash'>, by?: Principal): Promise<StoredUser> {
    const user = this.fresh(idFor(person.email), person, by?.id);
    if (!(await this.users.insert(user.id, user)))
      throw new ConflictError(`${person.email} already has an account.`);
    await this.tell('user-added', by ?? principalOf(user), user);
    return user;
  }

  async change(id: string, change: (user: StoredUser) => StoredUser): Promise<StoredUser> {
    const user = await this.users.update(id, (current) => current && change(current));
    if (!user) throw new NotFoundError(`There is no user "${id}".`);
    return user;
  }

  tell(type: string, by: Principal, { id, email, role }: StoredUser, more: object = {}): Promise<void> {
    return this.onChange(type, by, { subject: email, id, role, ...more });
  }

  private fresh(
    id: string,
    person: Person & Pick<User, 'role'> & Partial<StoredUser>,
    createdBy = 'self',
  ): StoredUser {
    const createdAt = new Date(this.runtime.clock.now()).toISOString();
    return { format: 1, id, ...person, createdAt, createdBy, disabled: false, generation: 0, term: 0 };
  }
}
