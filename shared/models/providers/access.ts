import type { ModelEntry, TextOrSecret } from '../../config/models.js';
import type { Secrets } from '../../runtime/ports/runtime.js';
import { InputError } from '../../support/errors.js';
import { Connection } from './connection.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** All that it takes to reach one model, with its secrets looked up. */
export interface Access {
  readonly connection: Connection;
  readonly env: Environment;
  readonly baseUrl: string | undefined;
  readonly apiKey: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly query: Readonly<Record<string, string>>;
}

const CONVENTIONS = {
  openai: { urls: ['OPENAI_BASE_URL'], keys: ['OPENAI_API_KEY'] },
  gemini: { urls: ['GOOGLE_GEMINI_BASE_URL', 'GEMINI_BASE_URL'], keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'] },
  // The AWS SDK finds its own credentials.
  bedrock: { urls: ['AWS_ENDPOINT_URL_BEDROCK_RUNTIME', 'AWS_ENDPOINT_URL'], keys: [] },
  http: { urls: [], keys: [] },
} as const;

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
  entry: ModelEntry,
  { secrets, env }: { readonly secrets: Secrets; readonly env: Environment },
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

  async function filled(values: Readonly<Record<string, TextOrSecret>>): Promise<Record<string, string>> {
    const pairs = Object.entries(values).map(async ([key, value]): Promise<[string, string]> => [
      key,
      typeof value === 'string' ? value : value.prefix + (await need(value.secret)),
    ]);
    return Object.fromEntries(await Promise.all(pairs));
  }

  const { urls, keys } = CONVENTIONS[entry.provider];
  const ownUrl = entry.provider === 'http' ? entry.url : entry.baseUrl;
  const baseUrl = ownUrl ?? baseUrlFrom(env, urls);

  async function apiKey(): Promise<string | undefined> {
    if (entry.provider !== 'http' && entry.apiKeySecret !== undefined) return need(entry.apiKeySecret);
    // The key for a provider is not sent to some other server that an entry names.
    if (ownUrl !== undefined || keys.length === 0) return undefined;
    for (const key of keys) {
      const value = await find(key);
      if (value !== undefined) return value;
    }
    return baseUrl === undefined ? need(keys[0]) : undefined;
  }

  return {
    env,
    baseUrl,
    apiKey: await apiKey(),
    headers: await filled(entry.headers),
    query: entry.provider === 'http' ? await filled(entry.query) : {},
    connection: new Connection(name, entry.limits.timeoutSeconds * 1000, used),
  };
}
