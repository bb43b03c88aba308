import {
  addressSchema,
  BUILT_IN_MODELS,
  isBuiltIn,
  modelEntrySchema,
  type BuiltInName,
  type ModelEntry,
  type ModelsSection,
  type PricesSection,
} from '../config/models.js';
import { isInstruction } from '../config/own-system.js';
import type { Secrets } from '../runtime/ports/runtime.js';
import { InputError } from '../support/errors.js';
import { parseInput } from '../support/parse-input.js';
import { exampleBiased, examplePrompted, scorecard } from './built-in/underwriters.js';
import { Misconfigured } from './faults.js';
import { ENDPOINT, LANGUAGE_MODEL, type ConfiguredModel, type Model, type ModelCatalog } from './model.js';
import { toPrompt } from './prompt.js';
import { findAccess, type Environment } from './providers/access.js';
import { describedBy } from './providers/endpoint-mapping.js';
import { connectEndpoint, endpointBody } from './providers/endpoint.js';
import { connectLanguageModel, wholeRequest } from './providers/language-model.js';

export interface CatalogOptions {
  readonly models: ModelsSection;
  readonly prices: PricesSection;
  readonly secrets: Secrets;
  readonly env: Environment;
  /** For a dry run: models resolve with no key, and cannot be called. */
  readonly offline?: boolean;
}

const BUILT_IN: Readonly<Record<BuiltInName, () => ConfiguredModel | Promise<ConfiguredModel>>> = {
  scorecard: () => scorecard,
  'example-biased': () => exampleBiased,
  'example-any-domain': async () => (await import('./built-in/example-any-domain.js')).exampleAnyDomain,
  'example-prompted': () => examplePrompted,
  'example-vision': async () => (await import('./built-in/example-vision.js')).exampleVision,
};

const OFFLINE: Model = { ask: () => Promise.reject(new Misconfigured('A dry run calls no model.')) };

/** The API takes only these names, so that a caller cannot aim the server at an address or spend on any model. */
export const isNamedModel = (name: string, models: ModelsSection): boolean =>
  isBuiltIn(name) || Object.hasOwn(models, name);

function entryFor(name: string, models: ModelsSection): ModelEntry {
  const configured = Object.hasOwn(models, name) ? models[name] : undefined;
  if (configured !== undefined) return configured;
  if (/^https?:/i.test(name)) {
    return modelEntrySchema.parse({
      provider: 'http',
      url: parseInput(addressSchema, name, "The model's address"),
    });
  }
  const [, provider, model] = /^(openai|gemini|bedrock):(\S+)$/.exec(name) ?? [];
  if (provider !== undefined) return modelEntrySchema.parse({ provider, model });

  // A mistyped address may hold a password.
  const shown = /[@?]/.test(name) ? 'of that name' : JSON.stringify(name);
  const names = [...BUILT_IN_MODELS, ...Object.keys(models)].join(', ');
  throw new InputError(
    `There is no model ${shown}. Use openai:<name>, gemini:<name>, bedrock:<id>, an http:// or https:// ` +
      `address, or one of: ${names}.`,
  );
}

async function connect(name: string, entry: ModelEntry, options: CatalogOptions): Promise<Model> {
  const access = await findAccess(name, entry, options);
  return entry.provider === 'http' ? connectEndpoint(entry, access) : connectLanguageModel(entry, access);
}

async function build(name: string, options: CatalogOptions): Promise<ConfiguredModel> {
  if (isBuiltIn(name)) return BUILT_IN[name]();
  const entry = entryFor(name, options.models);
  const model = options.offline ? OFFLINE : await connect(name, entry, options);
  const { timeoutSeconds, ...limits } = entry.limits;
  const directName = entry.provider === 'http' ? entry.url : `${entry.provider}:${entry.model}`;
  const prices = new Map(Object.entries(options.prices));

  const common = {
    ...model,
    ...describedBy(entry),
    name,
    deterministic: entry.deterministic,
    limits: { ...limits, timeoutMs: timeoutSeconds * 1000 },
    price: entry.price ?? prices.get(name) ?? prices.get(directName),
  };
  if (entry.provider === 'http') {
    return {
      ...common,
      capabilities: ENDPOINT,
      render: (request) => endpointBody(entry, request),
    };
  }
  return {
    ...common,
    capabilities: LANGUAGE_MODEL,
    systemPrompt: entry.systemPrompt ?? entry.messages?.find(isInstruction)?.content,
    renderWhole: async (request) => JSON.stringify(await wholeRequest(entry, toPrompt(request, entry))),
    render(request) {
      const { system, history, text } = toPrompt(request, entry);
      return [system ?? [], history.map((turn) => turn.text), text].flat().join('\n\n');
    },
  };
}

export function createModelCatalog(options: CatalogOptions): ModelCatalog {
  const resolved = new Map<string, Promise<ConfiguredModel>>();
  return {
    resolve(name) {
      const known = resolved.get(name);
      if (known !== undefined) return known;
      const model = build(name, options);
      resolved.set(name, model);
      // A missing secret may be supplied while a server runs.
      model.catch(() => resolved.delete(name));
      return model;
    },
  };
}
