import type { Config } from '../config/schema.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { ForbiddenError, NotFoundError } from '../support/errors.js';
import { allEnded } from '../support/iterate.js';
import { ApiKeys } from './api-keys.js';
import type { ChangeListener } from './change.js';
import { Guests } from './guests.js';
import { Invitations } from './invitations.js';
import type { Identity } from './oidc-claims.js';
import type { Authorization, Grant } from './oidc-schemas.js';
import type { OidcVerifier } from './oidc.js';
import { lesserRole, type Principal } from './principal.js';
import { Sessions, type Session } from './sessions.js';
import type { SingleSignOn } from './single-sign-on.js';
import { Throttle, type Allowance } from './throttle.js';
import type { StoredUser } from './user.js';
import { Users } from './users.js';

const JWT_PATTERN = /^[\w-]+\.[\w-]+\.[\w-]+$/;

/** Counted whether or not the account exists, so that being throttled tells nothing. */
const PASSWORD_GUESSES: Allowance = { name: 'password', attempts: 5, minutes: 15 };

/** Who may use the API. */
export class Accounts {
  readonly keys: ApiKeys;
  readonly users: Users;
  readonly invitations: Invitations;
  readonly sessions: Sessions;
  readonly guests: Guests;
  readonly throttle: Throttle;
  private singleSignOn: SingleSignOn | undefined;
  private verifier: OidcVerifier | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly config: Config,
    onChange: ChangeListener,
  ) {
    this.users = new Users(runtime, onChange);
    this.keys = new ApiKeys(runtime, this.users, onChange);
    this.invitations = new Invitations(this.users, this.keys, runtime.clock);
    this.sessions = new Sessions(runtime, this.users, config.api);
    this.guests = new Guests(runtime);
    this.throttle = new Throttle(runtime);
  }

  /** Whom a bearer token stands for, if anyone. */
  async identify(token: string): Promise<Principal | undefined> {
    if (!JWT_PATTERN.test(token)) return this.keys.identify(token);
    const principal = (await this.sessions.identify(token)) ?? (await this.identifyAtProvider(token));
    // A bootstrap secret can be any text, and so can look like a JWT.
    return principal ?? this.keys.identify(token);
  }

  async checkPassword(email: string, password: string): Promise<StoredUser | undefined> {
    await this.throttle.spend(PASSWORD_GUESSES, email);
    const user = await this.users.check(email, password);
    if (user) await this.throttle.forgive(PASSWORD_GUESSES, email);
    return user;
  }

  async acceptInvitation(token: string, password: string): Promise<Session> {
    const user = await this.invitations.accept(token, password);
    await this.throttle.forgive(PASSWORD_GUESSES, user.email);
    return this.sessions.open(user);
  }

  async beginSingleSignOn(redirectUri: string): Promise<Authorization> {
    return (await this.provider()).begin(redirectUri);
  }

  async finishSingleSignOn(grant: Grant): Promise<Session | undefined> {
    const redeemed = await (await this.provider()).redeem(grant);
    const identity = await (await this.oidc())?.identifySignIn(redeemed, grant.nonce);
    if (!identity) return undefined;
    // Someone who has lost every role keeps no more than the least in their keys.
    if (!identity.role && (await this.users.findPerson(identity.person)))
      await this.admit({ ...identity, role: 'submitter' });
    const { principal, user } = await this.admit(identity);
    return user && this.sessions.open(user, principal);
  }

  /** Deletes what has expired. */
  async sweep(): Promise<void> {
    await allEnded([this.sessions.sweep(), this.guests.sweep(), this.throttle.sweep()]);
  }

  private async identifyAtProvider(token: string): Promise<Principal | undefined> {
    const identity = await (await this.oidc())?.identify(token);
    return identity && (await this.admit(identity)).principal;
  }

  /** An application has no user. A person's older token gives no more than their newest. */
  private async admit(identity: Identity): Promise<{ principal: Principal; user?: StoredUser }> {
    const { id, name, person, role, refusal, email, issuedAt = this.runtime.clock.now() } = identity;
    if (role === undefined) throw new ForbiddenError(refusal);
    if (person === undefined) return { principal: { id, name, role } };
    const user = await this.users.follow({ id, name, role, person }, email, issuedAt);
    if (user.disabled) throw new ForbiddenError('Your account in Evenhand is disabled. Ask an admin.');
    return { principal: { id, name, person, role: lesserRole(role, user.role) }, user };
  }

  private async provider(): Promise<SingleSignOn> {
    const { oidc } = this.config.api;
    if (oidc?.clientId === undefined) throw new NotFoundError('Single sign-on is not set up.');
    const { SingleSignOn } = await import('./single-sign-on.js');
    return (this.singleSignOn ??= new SingleSignOn(
      { ...oidc, clientId: oidc.clientId },
      this.runtime.secrets,
    ));
  }

  private async oidc(): Promise<OidcVerifier | undefined> {
    const { oidc } = this.config.api;
    if (oidc) this.verifier ??= new (await import('./oidc.js')).OidcVerifier(oidc, this.runtime.clock);
    return this.verifier;
  }
}
