import { GetSecretValueCommand, type SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { z } from 'zod';
import { InputError } from '../../support/errors.js';
import type { Clock, Secrets } from '../ports/runtime.js';

const LIFETIME_MS = 60_000;
const ADMIN_KEY = 'EVENHAND_ADMIN_KEY';

const providerKeysSchema = z.record(z.string(), z.string());

function parseProviderKeys(text: string): Map<string, string> {
  try {
    return new Map(Object.entries(providerKeysSchema.parse(JSON.parse(text))));
  } catch {
    // The parser's own message would quote the secret.
    throw new InputError('The secret of provider keys must be a JSON object of names and strings.');
  }
}

/** Provider keys share one secret, a JSON object. The first admin key has its own, which only the API may read. */
export class ManagedSecrets implements Secrets {
  private readonly cache = new Map<string, { text: Promise<string>; readAt: number }>();
  private providerKeysInUse: string | undefined;

  constructor(
    private readonly client: SecretsManagerClient,
    private readonly ids: { readonly providerKeys: string; readonly adminKey?: string },
    private readonly clock: Clock,
  ) {}

  async get(name: string): Promise<string | undefined> {
    const { providerKeys, adminKey } = this.ids;
    if (name === ADMIN_KEY) return adminKey === undefined ? undefined : this.read(adminKey);
    const text = await this.read(providerKeys);
    this.providerKeysInUse ??= text;
    return parseProviderKeys(text).get(name);
  }

  /** Whether keys given out earlier may be out of date. It says so once for each change. */
  async haveChanged(): Promise<boolean> {
    const inUse = this.providerKeysInUse;
    if (inUse === undefined || inUse === (await this.read(this.ids.providerKeys))) return false;
    this.providerKeysInUse = undefined;
    return true;
  }

  private read(SecretId: string): Promise<string> {
    const now = this.clock.now();
    const known = this.cache.get(SecretId);
    if (known && now - known.readAt < LIFETIME_MS) return known.text;
    const text = this.client
      .send(new GetSecretValueCommand({ SecretId }))
      .then(({ SecretString }) => SecretString ?? '');
    this.cache.set(SecretId, { text, readAt: now });
    text.catch(() => this.cache.delete(SecretId));
    return text;
  }
}
