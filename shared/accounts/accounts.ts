import type { Config } from '../config/schema.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { NotFoundError } from '../support/errors.js';
import { allEnded } from '../support/iterate.js';
import { ApiKeys } from './api-keys.js';
import { Guests } from './guests.js';
import type { Authorization, Grant } from './oidc-schemas.js';
import type { OidcVerifier } from './oidc.js';
import type { Principal } from './principal.js';
import { Sessions, type Session } from './sessions.js';
import type { SingleSignOn } from './single-sign-on.js';
import { Throttle, type Allowance } from './throttle.js';
import { Users, type StoredUser } from './users.js';

const JWT_PATTERN = /^[\w-]+\.[\w-]+\.[\w-]+$/;

/** Counted whether or not the account exists, so that being throttled tells nothing. */
const PASSWORD_GUESSES: Allowance = { name: 'password', attempts: 5, minutes: 15 };

/** Who may use the API. */
export class Accounts {
  readonly keys: ApiKeys;
  readonly users: Users;
  readonly sessions: Sessions;
  readonly guests: Guests;
  readonly throttle: Throttle;
  private singleSignOn: SingleSignOn | undefined;
  private verifier: OidcVerifier | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly config: Config,
  ) {
    const { signIn } = config.api;
    this.keys = new ApiKeys(runtime);
    this.users = new Users(runtime);
    this.sessions = new Sessions(runtime, this.users, signIn.sessionHours);
    this.guests = new Guests(runtime);
    this.throttle = new Throttle(runtime);
  }

  /** Whom a bearer token stands for, if anyone. */
  async identify(token: string): Promise<Principal | undefined> {
    if (!JWT_PATTERN.test(token)) return this.keys.identify(token);
    const principal = (await this.sessions.identify(token)) ?? (await (await this.oidc())?.identify(token));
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
    const user = await this.users.accept(token, password);
    await this.throttle.forgive(PASSWORD_GUESSES, user.email);
    return this.sessions.openForUser(user);
  }

  async beginSingleSignOn(redirectUri: string): Promise<Authorization> {
    return (await this.provider()).begin(redirectUri);
  }

  async finishSingleSignOn(grant: Grant): Promise<Session | undefined> {
    const token = await (await this.provider()).redeem(grant);
    const principal = await (await this.oidc())?.identifySignIn(token, grant.nonce);
    return principal && this.sessions.open(principal);
  }

  /** Deletes what has expired. */
  async sweep(): Promise<void> {
    await allEnded([this.sessions.sweep(), this.guests.sweep(), this.throttle.sweep()]);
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
