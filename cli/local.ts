import { userInfo } from 'node:os';
import { resolve } from 'node:path';
import { loadConfig, withDomainFile } from '../shared/config/load.js';
import { createModelCatalog } from '../shared/models/catalog.js';
import { LocalService } from '../shared/service/local-service.js';
import type { RunFlags } from './options.js';

/** An empty variable counts as unset. */
export const setting = (name: string): string | undefined =>
  process.env[name] === '' ? undefined : process.env[name];

export const dataFolder = (): string => resolve(setting('EVENHAND_HOME') ?? '.evenhand');

/** Whoever can open the data folder can do anything, so this only names them in the record. */
export function localUser(): string {
  try {
    return `local:${userInfo().username}`;
  } catch {
    // A container may run as a user that has no name.
    return 'local';
  }
}

/** A command that `serves` other people or programs runs no code but what its configuration lists. */
export async function openLocalService(
  flags: RunFlags & { readonly domain?: string; readonly serves?: boolean },
): Promise<LocalService> {
  const { env } = process;
  const { domain = '' } = flags;
  const loaded = await loadConfig(flags.config ?? setting('EVENHAND_CONFIG'));
  const config = /\.ya?ml$/i.test(domain) ? await withDomainFile(loaded, domain) : loaded;
  const limits = Object.values(config.models).map((model) => model.limits.concurrency);
  const secrets = { get: () => Promise.resolve(undefined) };
  const runsAnyCode = !flags.serves;
  return new LocalService({
    home: dataFolder(),
    env,
    config,
    runsAnyCode,
    serves: flags.serves,
    concurrency: flags.concurrency ?? Math.max(0, ...limits),
    models: flags.dryRun
      ? createModelCatalog({ ...config, secrets, env, runsAnyCode, offline: true })
      : undefined,
  });
}
