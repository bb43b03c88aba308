import { z } from 'zod';
import type { Config } from '../config/schema.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { newToken } from '../support/tokens.js';
import { expiringKey, removeExpired } from './expiring.js';
import { lesserRole, principalSchema, type Principal } from './principal.js';
import { principalOf, type StoredUser } from './user.js';
import type { Users } from './users.js';

const ISSUER = 'evenhand';
const ALGORITHM = 'HS256';

export const sessionSchema = z.object({
  token: z.string().describe('A JWT, to send as "Authorization: Bearer <token>"'),
  expiresAt: z.iso.datetime(),
  principal: principalSchema,
});
export type Session = z.infer<typeof sessionSchema>;

export const signInOptionsSchema = z.object({
  passwords: z.boolean(),
  selfRegistration: z.boolean(),
  singleSignOn: z.boolean(),
  guests: z.boolean(),
});

const storedSessionSchema = z.object({
  format: z.literal(1),
  principal: principalSchema,
  /** Absent in a released session of single sign-on. */
  user: z.object({ id: z.string(), generation: z.int() }).optional(),
});
type StoredSession = z.infer<typeof storedSessionSchema>;

const claimsSchema = z.object({ jti: z.string(), exp: z.int() });
const signingKeySchema = z.object({ format: z.literal(1), secret: z.string() });

/**
 * A session is a JWT and a record, and needs both. So signing out takes effect at once, and a copy of the store,
 * which holds the signing key but only the hash of each token's id, is not enough to make a token.
 */
export class Sessions {
  private readonly sessions: Collection<StoredSession>;
  private key: Uint8Array | undefined;

  constructor(
    private readonly runtime: Pick<Runtime, 'records' | 'clock'>,
    private readonly users: Users,
    private readonly settings: Config['api'],
  ) {
    this.sessions = new Collection(runtime.records, 'sessions', storedSessionSchema);
  }

  /** After single sign-on, the principal is the provider's. */
  async open(account: StoredUser, principal = principalOf(account)): Promise<Session> {
    const user = { id: account.id, generation: account.generation };
    const { SignJWT } = await import('jose');
    const claims = {
      jti: newToken(),
      exp: Math.floor(this.runtime.clock.now() / 1000 + this.settings.signIn.sessionHours * 3600),
    };
    await this.sessions.insert(keyOf(claims), { format: 1, principal, user });
    const token = await new SignJWT({ ...claims, iss: ISSUER, sub: principal.id })
      .setProtectedHeader({ alg: ALGORITHM })
      .sign(await this.signingKey());
    return { token, expiresAt: new Date(claims.exp * 1000).toISOString(), principal };
  }

  /** The user and the settings are read afresh, so that a change to either applies from the next request. */
  async identify(token: string): Promise<Principal | undefined> {
    const key = await this.verify(token);
    const session = key === undefined ? undefined : await this.sessions.get(key);
    if (!session) return undefined;
    const principal = { person: session.principal.id, ...session.principal };
    const user = await this.users.findPerson(principal.person);
    if (user && user.generation !== (session.user?.generation ?? 0)) return undefined;
    const { signIn, oidc } = this.settings;
    if (principal.id.startsWith('user:')) return signIn.passwords && user ? principalOf(user) : undefined;
    if (oidc?.clientId === undefined) return undefined;
    return { ...principal, role: lesserRole(principal.role, user?.role ?? principal.role) };
  }

  async close(token: string): Promise<void> {
    const key = await this.verify(token);
    if (key !== undefined) await this.sessions.delete(key);
  }

  sweep(): Promise<void> {
    return removeExpired(this.runtime.records, this.sessions.name, this.runtime.clock.now());
  }

  /** The key of a sound token's record. */
  private async verify(token: string): Promise<string | undefined> {
    const [{ jwtVerify }, key] = await Promise.all([import('jose'), this.signingKey()]);
    const rules = {
      issuer: ISSUER,
      algorithms: [ALGORITHM],
      currentDate: new Date(this.runtime.clock.now()),
    };
    const verified = await jwtVerify(token, key, rules).catch(() => undefined);
    const claims = claimsSchema.safeParse(verified?.payload).data;
    return claims && keyOf(claims);
  }

  /** Whichever process first needs the key makes it for all. */
  private async signingKey(): Promise<Uint8Array> {
    if (this.key) return this.key;
    const keys = new Collection(this.runtime.records, 'session-keys', signingKeySchema);
    const { secret } = await keys.keepFirst('current', { format: 1, secret: newToken() });
    return (this.key = Buffer.from(secret, 'hex'));
  }
}

const keyOf = ({ jti, exp }: z.infer<typeof claimsSchema>): string => expiringKey(exp * 1000, jti);
