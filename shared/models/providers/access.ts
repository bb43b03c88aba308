import type { ModelEntry, TextOrSecret } from '../../config/models.js';
import { InputError } from '../../support/errors.js';
import { Connection } from './connection.js';
import type { Environment, Surroundings } from './provider.js';

/** All that it takes to reach one model, with its secrets looked up. */
export interface Access {
  readonly connection: Connection;
  readonly env: Environment;
  readonly baseUrl: string | undefined;
  readonly apiKey: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly query: Readonly<Record<string, string>>;
}

/** The variables in which a provider's own tools look for its address and its key. */
export interface Conventions {
  readonly urls?: readonly string[];
  readonly keys?: readonly string[];
}

interface Settings extends Pick<ModelEntry, 'limits'> {
  readonly baseUrl?: string;
  readonly apiKeySecret?: string;
  readonly headers?: Readonly<Record<string, TextOrSecret>>;
  readonly query?: Readonly<Record<string, TextOrSecret>>;
}

function baseUrlFrom(env: Environment, variables: readonly string[]): string | undefined {
  const variable = variables.find((name) => (env[name] ?? '').trim() !== '');
  if (variable === undefined) return undefined;
  const url = (env[variable] ?? '').trim();
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  throw new InputError(`${variable} must be a whole http:// or https:// address.`);
}

/** Throws `InputError` when a secret is missing. */
export async function findAccess(
  name: string,
  entry: Settings,
  { secrets, env }: Surroundings,
  { urls = [], keys = [] }: Conventions = {},
): Promise<Access> {
  const used: string[] = [];

  async function find(secret: string): Promise<string | undefined> {
    const value = ((await secrets.get(secret)) ?? env[secret] ?? '').trim();
    if (value === '') return undefined;
    if (/[^\x20-\x7e]/.test(value))
      throw new InputError(`${secret} holds a character that HTTP cannot send.`);
    used.push(value);
    return value;
  }

  async function need(secret: string): Promise<string> {
    const value = await find(secret);
    if (value === undefined) throw new InputError(`The model ${name} needs ${secret}, which is not set.`);
    return value;
  }

  async function filled(values: Settings['headers'] = {}): Promise<Record<string, string>> {
    const pairs = Object.entries(values).map(async ([key, value]): Promise<[string, string]> => [
      key,
      typeof value === 'string' ? value : value.prefix + (await need(value.secret)),
    ]);
    return Object.fromEntries(await Promise.all(pairs));
  }

  const address = entry.baseUrl ?? baseUrlFrom(env, urls);
  // An SDK adds its path to the end of a base address, so any query is kept apart.
  const [baseUrl, search] = address?.split('?') ?? [];

  async function apiKey(): Promise<string | undefined> {
    if (entry.apiKeySecret !== undefined) return need(entry.apiKeySecret);
    const [usual] = keys;
    // The key for a provider is not sent to some other server that an entry names.
    if (entry.baseUrl !== undefined || usual === undefined) return undefined;
    for (const key of keys) {
      const value = await find(key);
      if (value !== undefined) return value;
    }
    return baseUrl === undefined ? need(usual) : undefined;
  }

  return {
    env,
    baseUrl,
    apiKey: await apiKey(),
    headers: await filled(entry.headers),
    query: { ...Object.fromEntries(new URLSearchParams(search)), ...(await filled(entry.query)) },
    connection: new Connection(name, entry.limits.timeoutSeconds * 1000, used),
  };
}
