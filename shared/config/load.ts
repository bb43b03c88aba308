import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../support/errors.js';
import { parseInput } from '../support/parse-input.js';
import type { NamedFile } from '../tables/bytes.js';
import { refuseDocument } from '../tables/plain-text.js';
import { readText } from '../tables/text.js';
import { domainSchema } from './domain.js';
import { configSchema, type Config } from './schema.js';
import { readYaml, readYamlOrNull } from './yaml.js';

export const CONFIG_FILE = 'evenhand.config.yaml';

/** The parts of a configuration that point at other files. */
const referencesSchema = z.looseObject({
  models: z
    .record(
      z.string(),
      z.looseObject({ systemPromptFile: z.string().optional(), directory: z.string().optional() }),
    )
    .nullish(),
  domains: z.record(z.string(), z.unknown()).nullish(),
});

const fileAt = (path: string): NamedFile => ({ path, name: path });

/**
 * Reads the configuration at `path`, or else the default file if there is one. The files that it points to are
 * read into it, so the result stands alone and can be shipped.
 */
export async function loadConfig(path?: string): Promise<Config> {
  if (path === undefined && !existsSync(CONFIG_FILE)) return configSchema.parse({});
  const file = path ?? CONFIG_FILE;
  const beside = (other: string): string => resolve(dirname(file), other);
  const written = (await readYamlOrNull(fileAt(file))) ?? {};
  const { models, domains, ...rest } = parseInput(referencesSchema, written, file);

  for (const [name, entry] of Object.entries(models ?? {})) {
    if (entry.provider === 'file' && typeof entry.path === 'string') entry.path = beside(entry.path);
    if (entry.provider === 'exec') entry.directory = beside(entry.directory ?? '.');
    if (entry.systemPromptFile === undefined) continue;
    if ('systemPrompt' in entry) {
      throw new InputError(`${file}: models.${name} has both systemPrompt and systemPromptFile. Keep one.`);
    }
    entry.systemPrompt = await readPrompt(beside(entry.systemPromptFile));
    delete entry.systemPromptFile;
  }
  for (const [name, domain] of Object.entries(domains ?? {})) {
    if (domains && typeof domain === 'string') domains[name] = await readYaml(fileAt(beside(domain)));
  }
  // A heading with nothing under it reads as null, and means the defaults.
  const sections = Object.entries({ ...rest, models, domains }).filter(([, section]) => section !== null);
  const config = parseInput(configSchema, Object.fromEntries(sections), file);
  const { census } = config;
  return census
    ? { ...config, census: { surnames: beside(census.surnames), zipAreas: beside(census.zipAreas) } }
    : config;
}

/** A prompt's hash is its version, so it must not depend on how an editor ends lines. */
export async function readPrompt(path: string, encoding?: string): Promise<string> {
  await refuseDocument(fileAt(path));
  const prompt = (await readText({ ...fileAt(path), encoding })).trim();
  if (prompt === '') throw new InputError(`${path} is empty.`);
  if (prompt.includes('\0')) throw new InputError(`${path} is not plain text.`);
  return prompt;
}

/** Adds the domain in a YAML file to a configuration, under the file's path. */
export async function withDomainFile(config: Config, path: string): Promise<Config> {
  return {
    ...config,
    domains: { ...config.domains, [path]: parseInput(domainSchema, await readYaml(fileAt(path)), path) },
  };
}
