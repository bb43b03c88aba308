import { z } from 'zod';
import { roleSchema, type Role } from '../config/api.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { InputError, NotFoundError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import { newId } from '../support/ids.js';
import { collect } from '../support/iterate.js';
import { matchesHash, newToken } from '../support/tokens.js';
import type { ChangeListener } from './change.js';
import { lesserRole, type Principal } from './principal.js';
import { issuerSchema, type Issuer } from './user.js';
import type { Users } from './users.js';

const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema.describe("Never above its creator's present role"),
  createdAt: z.iso.datetime(),
  createdBy: z.string(),
  expiresAt: z.iso.datetime().optional(),
  lastUsedAt: z.iso.datetime().optional().describe('To within a minute'),
  revokedAt: z.iso.datetime().optional(),
});

export const keyInfoSchema = keySchema.extend({
  prefix: z.string().describe('How the key begins'),
  creator: z.string().describe('The person behind it, or else the key or machine account that made it'),
  status: z.enum(['active', 'expired', 'revoked', 'ended']).describe('ended: its creator was disabled'),
});
export type KeyInfo = z.infer<typeof keyInfoSchema>;

export const newKeySchema = keyInfoSchema.extend({
  key: z.string().describe('Shown this once, and never stored'),
});

const storedKeySchema = keySchema.extend({
  format: z.literal(1),
  hash: z.string().length(64),
  /** Absent in a released key, and in one that no person made. */
  issuer: issuerSchema.optional(),
});
type StoredKey = z.infer<typeof storedKeySchema>;

const KEY_PATTERN = /^evh_([0-9a-z]{21})_[0-9a-f]{64}$/;

/** A busy key costs one write in this long, and not one for each request. */
const LAST_USE_PRECISION_MS = 60_000;

/** The way in to a new deployment, before any key has been made. */
const BOOTSTRAP = { secret: 'EVENHAND_ADMIN_KEY', leastLength: 32 };

export class ApiKeys {
  private readonly keys: Collection<StoredKey>;

  constructor(
    private readonly runtime: Pick<Runtime, 'records' | 'secrets' | 'clock' | 'log'>,
    private readonly users: Users,
    private readonly onChange: ChangeListener,
  ) {
    this.keys = new Collection(runtime.records, 'api-keys', storedKeySchema);
  }

  async create(
    { role, name = `${role} key`, expiresAt }: { role: Role; name?: string; expiresAt?: string },
    by: Principal,
  ): Promise<z.infer<typeof newKeySchema>> {
    if (this.hasPassed(expiresAt))
      throw new InputError(`The key would have expired already, at ${expiresAt}.`);
    const now = this.runtime.clock.now();
    const id = newId(now);
    const key = `evh_${id}_${newToken()}`;
    const stored: StoredKey = {
      format: 1,
      ...{ id, name, role, expiresAt, hash: sha256(key) },
      ...{ createdAt: new Date(now).toISOString(), createdBy: by.id, issuer: await this.users.asIssuer(by) },
    };
    await this.keys.insert(id, stored);
    await this.onChange('key-created', by, { subject: name, id, role, expiresAt });
    return { ...(await this.shown(stored)), key };
  }

  async list(): Promise<KeyInfo[]> {
    return Promise.all((await collect(this.keys.values())).map((stored) => this.shown(stored)));
  }

  /** The record stays, so that what the key did can still be put to a name. */
  async revoke(id: string, by: Principal): Promise<KeyInfo> {
    const revokedAt = new Date(this.runtime.clock.now()).toISOString();
    const stored = await this.keys.update(id, (key) => key && { revokedAt, ...key });
    if (!stored) throw new NotFoundError(`There is no key "${id}".`);
    if (stored.revokedAt === revokedAt) await this.onChange('key-revoked', by, { subject: stored.name, id });
    return this.shown(stored);
  }

  async identify(token: string): Promise<Principal | undefined> {
    const id = KEY_PATTERN.exec(token)?.[1];
    if (id === undefined) return this.identifyBootstrap(token);
    const stored = await this.keys.get(id);
    if (!stored || !matchesHash(token, stored.hash)) return undefined;
    const { status, role, person } = await this.standingOf(stored);
    if (status !== 'active') return undefined;
    await this.noteUse(stored);
    return { id: `key:${id}`, name: stored.name, role, person };
  }

  /** For what was released with only the id of the principal that made it. */
  async issuerBehind(createdBy: string): Promise<Issuer | undefined> {
    if (/^(user|oidc):/.test(createdBy)) return { person: createdBy, term: 0 };
    const parent = await this.keyCalled(createdBy);
    return parent && this.issuerOf(parent);
  }

  private async issuerOf({ id, issuer, createdBy }: StoredKey): Promise<Issuer> {
    return issuer ?? (await this.issuerBehind(createdBy)) ?? { person: `key:${id}`, term: 0 };
  }

  private async keyCalled(principalId: string): Promise<StoredKey | undefined> {
    return principalId.startsWith('key:') ? this.keys.get(principalId.slice('key:'.length)) : undefined;
  }

  private async standingOf(key: StoredKey): Promise<Pick<KeyInfo, 'status' | 'role'> & { person: string }> {
    const issuer = await this.issuerOf(key);
    const authority = await this.users.authorityOf(issuer);
    const standing = { person: issuer.person, role: lesserRole(key.role, authority ?? key.role) };
    if (key.revokedAt !== undefined) return { ...standing, status: 'revoked' };
    if (authority === undefined) return { ...standing, status: 'ended' };
    return { ...standing, status: this.hasPassed(key.expiresAt) ? 'expired' : 'active' };
  }

  private async shown(key: StoredKey): Promise<KeyInfo> {
    const { person, ...standing } = await this.standingOf(key);
    const creator = (await this.users.findPerson(person)) ?? (await this.keyCalled(key.createdBy));
    return keyInfoSchema.parse({
      ...key,
      ...standing,
      prefix: `evh_${key.id}`,
      creator: creator?.name ?? key.createdBy,
    });
  }

  private async noteUse(stored: StoredKey): Promise<void> {
    const now = this.runtime.clock.now();
    const isStale = ({ lastUsedAt }: StoredKey): boolean =>
      lastUsedAt === undefined || now - Date.parse(lastUsedAt) >= LAST_USE_PRECISION_MS;
    if (!isStale(stored)) return;
    const lastUsedAt = new Date(now).toISOString();
    await this.keys
      .update(stored.id, (key) => (key && isStale(key) ? { ...key, lastUsedAt } : undefined))
      // On a full disk, a key must still be able to read, and to purge.
      .catch(() => {
        this.runtime.log.error("A key's use could not be noted", { key: stored.id });
      });
  }

  private hasPassed(time: string | undefined): boolean {
    return time !== undefined && Date.parse(time) <= this.runtime.clock.now();
  }

  private async identifyBootstrap(token: string): Promise<Principal | undefined> {
    if (token.length < BOOTSTRAP.leastLength) return undefined;
    const secret = await this.runtime.secrets.get(BOOTSTRAP.secret);
    if (secret === undefined || !matchesHash(token, sha256(secret))) return undefined;
    return { id: 'key:bootstrap', name: 'bootstrap key', role: 'admin' };
  }
}
