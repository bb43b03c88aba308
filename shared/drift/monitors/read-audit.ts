import { z } from 'zod';
import type { Engine } from '../../engine/engine.js';
import { collect } from '../../support/iterate.js';
import type { Observation } from '../../audits/common/observation.js';
import type { Watchable } from '../../audits/common/watchable.js';

export const watchedKindSchema = z.enum(['counterfactual', 'prompts', 'image']);
export type WatchedKind = z.infer<typeof watchedKindSchema>;

/** What is put to a model: a kind of audit, with its options other than the model and the prompt. */
export const testShape = { kind: watchedKindSchema, options: z.record(z.string(), z.unknown()) };
export type Test = z.infer<z.ZodObject<typeof testShape>>;

export const watchables: Readonly<Record<WatchedKind, () => Promise<Watchable>>> = {
  counterfactual: async () => (await import('../../audits/counterfactual/watch.js')).cases,
  prompts: async () => (await import('../../audits/prompts/watch.js')).templates,
  image: async () => (await import('../../audits/image/watch.js')).images,
};

export interface AuditReading {
  readonly observations: Observation[];
  readonly prompt: string | null;
  readonly domain?: string;
  readonly servedModels: string[];
  /** The share of its evidence that is missing: calls that failed, and replies that could not be read. */
  readonly missing: number;
}

/** Resolves to `undefined` unless the audit ran to its end, and is still kept. */
export async function readAudit(
  { store }: Engine,
  { kind, options }: Test,
  id: string,
): Promise<AuditReading | undefined> {
  const [summary, spec] = await Promise.all([store.summaries.get(id), store.specs.get(id)]);
  if (!summary) return undefined;
  const watchable = await watchables[kind]();
  let items = 0;
  async function* results(): AsyncGenerator {
    for await (const { result } of store.results(id).values()) {
      items++;
      yield result;
    }
  }
  const observations = await collect(watchable.observe(spec, results(), options.judge !== undefined));
  const covered = observations.reduce((sum, observation) => sum + (observation.items ?? 1), 0);
  const { servedModels } = summary;
  return { observations, ...watchable.setting(spec), servedModels, missing: 1 - covered / items };
}
