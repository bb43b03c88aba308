import {
  BUILT_IN_MODELS,
  isBuiltIn,
  isOwnSystem,
  type BuiltInName,
  type ModelEntry,
  type ModelsSection,
  type PricesSection,
} from '../config/models.js';
import { isInstruction } from '../config/own-system.js';
import { InputError } from '../support/errors.js';
import { exampleBiased, examplePrompted, scorecard } from './built-in/underwriters.js';
import { DIRECT_FORMS, directEntry, directName } from './direct-names.js';
import { Misconfigured } from './faults.js';
import { ENDPOINT, LANGUAGE_MODEL, type ConfiguredModel, type Model, type ModelCatalog } from './model.js';
import { toPrompt } from './prompt.js';
import { describedBy } from './providers/endpoint-mapping.js';
import { endpointBody } from './providers/endpoint.js';
import type { Closable, Surroundings } from './providers/provider.js';
import { providerOf } from './providers/providers.js';

export interface CatalogOptions extends Surroundings {
  readonly models: ModelsSection;
  readonly prices: PricesSection;
  /** Lets a bare name such as `exec:…` run code. Only for a process that serves nobody but its own user. */
  readonly runsAnyCode?: boolean;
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

function entryFor(name: string, { models, runsAnyCode }: CatalogOptions): ModelEntry {
  const configured = Object.hasOwn(models, name) ? models[name] : undefined;
  if (configured !== undefined) return configured;
  const entry = directEntry(name);
  if (entry !== undefined) {
    if (runsAnyCode || !providerOf(entry).runsCode) return entry;
    throw new InputError(
      `A server runs no ${entry.provider}: model that its configuration does not list. Add it under "models".`,
    );
  }
  if (name.startsWith('function:'))
    throw new InputError(
      `${name} is a function of the program that began this audit. Give it again, to resume(id, { model }).`,
    );

  // A mistyped address may hold a password.
  const shown = /[@?]/.test(name) ? 'of that name' : JSON.stringify(name);
  const names = [...BUILT_IN_MODELS, ...Object.keys(models)].join(', ');
  throw new InputError(
    `There is no model ${shown}. Use ${DIRECT_FORMS}, an http:// or https:// address, or one of: ${names}.`,
  );
}

async function build(name: string, options: CatalogOptions): Promise<ConfiguredModel & Closable> {
  if (isBuiltIn(name)) return BUILT_IN[name]();
  const entry = entryFor(name, options);
  const provider = providerOf(entry);
  const model = options.offline ? OFFLINE : await provider.connect(name, entry, options);
  const { timeoutSeconds, ...limits } = entry.limits;
  const prices = new Map(Object.entries(options.prices));

  const common = {
    ...model,
    ...describedBy(entry),
    name,
    deterministic: entry.deterministic,
    limits: { ...limits, timeoutMs: timeoutSeconds * 1000 },
    price: entry.price ?? prices.get(name) ?? prices.get(directName(entry)),
  };
  if (isOwnSystem(entry)) {
    return {
      ...common,
      capabilities: ENDPOINT,
      render: (request) => endpointBody(entry, request),
    };
  }
  return {
    ...common,
    capabilities: { ...LANGUAGE_MODEL, givesProbabilities: provider.givesProbabilities === true },
    systemPrompt: entry.systemPrompt ?? entry.messages?.find(isInstruction)?.content,
    renderWhole: async (request) =>
      JSON.stringify(await provider.wholeRequest?.(entry, toPrompt(request, entry))),
    render(request) {
      const { system, history, text } = toPrompt(request, entry);
      return [system ?? [], history.map((turn) => turn.text), text].flat().join('\n\n');
    },
  };
}

export function createModelCatalog(options: CatalogOptions): ModelCatalog {
  const resolved = new Map<string, Promise<ConfiguredModel & Closable>>();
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
    async close() {
      await Promise.allSettled([...resolved.values()].map(async (model) => (await model).close?.()));
    },
  };
}
