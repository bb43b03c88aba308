import { z } from 'zod';
import type { Engine } from '../../engine/engine.js';
import { MOST_MISSING, type BlindSpot } from '../../engine/verdict.js';
import { collect } from '../../support/iterate.js';
import type { Observation } from '../../audits/common/observation.js';
import type { Watchable } from '../../audits/common/watchable.js';
import type { KindDefinition } from '../../audits/common/definition.js';
import { InputError } from '../../support/errors.js';

/** What is put to a model: a kind of audit, with its options other than the model and the prompt. */
export const testShape = { kind: z.string(), options: z.record(z.string(), z.unknown()) };
export type Test = z.infer<z.ZodObject<typeof testShape>>;

export async function watchableOf(engine: Engine<KindDefinition>, kind: string): Promise<Watchable> {
  const { watch } = await engine.kind(kind);
  if (!watch)
    throw new InputError(
      `kind: ${kind} audits put nothing to a model, so there is nothing to watch or compare.`,
    );
  return watch;
}

export interface AuditReading {
  readonly observations: Observation[];
  readonly prompt: string | null;
  readonly domain?: string;
  readonly servedModels: string[];
  /** The share of its evidence that is missing: calls that failed, and replies that could not be read. */
  readonly missing: number;
  /** The audit's own, less any that only say it was too small. */
  readonly blindSpots: readonly BlindSpot[];
}

/** Resolves to `undefined` unless the audit ran to its end, and is still kept. */
export async function readAudit(
  engine: Engine<KindDefinition>,
  { options }: Test,
  id: string,
): Promise<AuditReading | undefined> {
  const { store } = engine;
  const [summary, spec] = await Promise.all([store.summaries.get(id), store.specs.get(id)]);
  if (!summary) return undefined;
  // Its options may have handed it to another kind.
  const watchable = await watchableOf(engine, (await store.get(id)).kind);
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
  const missing = 1 - covered / items;
  // Where much is missing, those say why.
  const blindSpots = (summary.blindSpots ?? []).filter(({ ofSize }) => !ofSize || missing > MOST_MISSING);
  return { observations, ...watchable.setting(spec), servedModels, missing, blindSpots };
}
