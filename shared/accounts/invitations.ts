import type { Role } from '../config/api.js';
import type { Clock } from '../runtime/ports/runtime.js';
import { ConflictError, InputError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import { matchesHash, newToken } from '../support/tokens.js';
import type { ApiKeys } from './api-keys.js';
import { hashPassword } from './passwords.js';
import type { Principal } from './principal.js';
import { principalOf, shown, type Invitation, type StoredUser } from './user.js';
import { signedOut, type Person, type Users } from './users.js';

const INVITATION_MS = 7 * 24 * 60 * 60_000;

const spentInvitation = (): InputError =>
  new InputError(
    'This invitation has been used, replaced or withdrawn, or has expired. Ask an admin for a new one.',
  );

/** Links with which a person chooses a password. One works only while whoever issued it is an admin. */
export class Invitations {
  constructor(
    private readonly users: Users,
    private readonly keys: ApiKeys,
    private readonly clock: Clock,
  ) {}

  async invite(person: Person & { role: Role }, by: Principal): Promise<Invitation> {
    return this.issue((await this.users.add(person, by)).id, by);
  }

  /** Also serves for a forgotten password. The old one works until the new one is set. */
  async issue(id: string, by: Principal): Promise<Invitation> {
    const token = `${id}.${newToken()}`;
    const expiresAt = this.clock.now() + INVITATION_MS;
    const issuer = (await this.users.asIssuer(by)) ?? { person: by.id, term: 0 };
    const user = await this.users.change(id, (current) => {
      if (current.singleSignOn)
        throw new ConflictError(`${current.email} uses single sign-on, and has no password.`);
      if (current.disabled)
        throw new ConflictError(`${current.email} is disabled. Enable the account first.`);
      return { ...current, invitation: { hash: sha256(token), expiresAt, issuer } };
    });
    await this.users.tell('link-issued', by, user);
    return { user: shown(user), token, expiresAt: new Date(expiresAt).toISOString() };
  }

  /** Whom a link is for, and from. It says why if the link no longer works. */
  async check(token: string): Promise<{ id: string; issuer?: { readonly person: string } }> {
    const [id = ''] = token.split('.');
    const invited = /^[0-9a-f]{24}$/.test(id) ? await this.users.find(id) : undefined;
    if (invited?.usedInvitation !== undefined && matchesHash(token, invited.usedInvitation))
      throw new InputError(
        'This invitation has been used. Sign in with the password that you chose, or ask an admin for a new link.',
      );
    if (!invited || !this.admits(token, invited)) throw spentInvitation();
    // A released link does not say who issued it. As a rule, it was whoever made the account.
    const issuer = invited.invitation?.issuer ?? (await this.keys.issuerBehind(invited.createdBy));
    if (issuer && (await this.users.authorityOf(issuer)) !== 'admin') throw spentInvitation();
    return { id, issuer };
  }

  async accept(token: string, password: string): Promise<StoredUser> {
    const { id, issuer } = await this.check(token);
    const passwordHash = await hashPassword(password);
    const user = await this.users.change(id, (current) => {
      if (!this.admits(token, current)) throw spentInvitation();
      return { ...signedOut(current), passwordHash, usedInvitation: sha256(token) };
    });
    await this.users.tell('password-set', principalOf(user), user, { linkFrom: issuer?.person });
    return user;
  }

  private admits(token: string, { invitation }: StoredUser): boolean {
    return (
      invitation !== undefined &&
      invitation.expiresAt > this.clock.now() &&
      matchesHash(token, invitation.hash)
    );
  }
}
