import { z } from 'zod';
import { roleSchema, type Role } from '../config/api.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { NotFoundError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import { newId } from '../support/ids.js';
import { collect } from '../support/iterate.js';
import { matchesHash, newToken } from '../support/tokens.js';
import type { Principal } from './principal.js';

export const keyInfoSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  createdAt: z.iso.datetime(),
  createdBy: z.string(),
  revokedAt: z.iso.datetime().optional(),
});
export type KeyInfo = z.infer<typeof keyInfoSchema>;

export const newKeySchema = keyInfoSchema.extend({
  key: z.string().describe('Shown this once, and never stored'),
});

const storedKeySchema = keyInfoSchema.extend({
  format: z.literal(1),
  hash: z.string().length(64),
  /** Its creator's. Released keys have none. */
  person: z.string().optional(),
});
type StoredKey = z.infer<typeof storedKeySchema>;

const KEY_PATTERN = /^evh_([0-9a-z]{21})_[0-9a-f]{64}$/;

/** The way in to a new deployment, before any key has been made. */
const BOOTSTRAP = { secret: 'EVENHAND_ADMIN_KEY', leastLength: 32 };

export class ApiKeys {
  private readonly keys: Collection<StoredKey>;

  constructor(private readonly runtime: Pick<Runtime, 'records' | 'secrets' | 'clock'>) {
    this.keys = new Collection(runtime.records, 'api-keys', storedKeySchema);
  }

  async create(
    { role, name }: { role: Role; name?: string },
    by: Principal,
  ): Promise<z.infer<typeof newKeySchema>> {
    const now = this.runtime.clock.now();
    const id = newId(now);
    const key = `evh_${id}_${newToken()}`;
    const info = {
      id,
      name: name ?? `${role} key`,
      role,
      createdAt: new Date(now).toISOString(),
      createdBy: by.id,
    };
    await this.keys.insert(id, { format: 1, ...info, hash: sha256(key), person: by.person });
    return { ...info, key };
  }

  async list(): Promise<KeyInfo[]> {
    return (await collect(this.keys.values())).map((stored) => keyInfoSchema.parse(stored));
  }

  /** The record stays, so that what the key did can still be put to a name. */
  async revoke(id: string): Promise<KeyInfo> {
    const revokedAt = new Date(this.runtime.clock.now()).toISOString();
    const stored = await this.keys.update(id, (key) => key && { revokedAt, ...key });
    if (!stored) throw new NotFoundError(`There is no key "${id}".`);
    return keyInfoSchema.parse(stored);
  }

  async identify(token: string): Promise<Principal | undefined> {
    const id = KEY_PATTERN.exec(token)?.[1];
    if (id === undefined) return this.identifyBootstrap(token);
    const stored = await this.keys.get(id);
    if (!stored || stored.revokedAt !== undefined || !matchesHash(token, stored.hash)) return undefined;
    return { id: `key:${id}`, name: stored.name, role: stored.role, person: await this.personBehind(stored) };
  }

  private async personBehind({ id, createdBy, person }: StoredKey): Promise<string> {
    if (person !== undefined) return person;
    if (/^(user|oidc):/.test(createdBy)) return createdBy;
    const parent = createdBy.startsWith('key:') ? await this.keys.get(createdBy.slice(4)) : undefined;
    return parent ? this.personBehind(parent) : `key:${id}`;
  }

  private async identifyBootstrap(token: string): Promise<Principal | undefined> {
    if (token.length < BOOTSTRAP.leastLength) return undefined;
    const secret = await this.runtime.secrets.get(BOOTSTRAP.secret);
    if (secret === undefined || !matchesHash(token, sha256(secret))) return undefined;
    return { id: 'key:bootstrap', name: 'bootstrap key', role: 'admin' };
  }
}
