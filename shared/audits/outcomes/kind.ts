import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import type { TaskIo } from '../../engine/audit-kind.js';
import { singleRound } from '../../engine/single-round.js';
import { InputError } from '../../support/errors.js';
import { collect } from '../../support/iterate.js';
import { analysisSchema, unreadSchema, type OutcomesAnalysis } from './analysis.js';
import { analyzeOutcomes } from './analyze.js';
import { censusTablesSchema } from './bisg/tables.js';
import { job } from './observe-file.js';
import { observationSchema, type Observation } from './observe.js';
import { outcomesOptionsSchema, type OutcomesOptions } from './options.js';
import { prepare, specSchema, type Spec } from './prepare.js';
import type { KindDefinition } from '../common/definition.js';
import { findings } from './findings.js';

const resultSchema = z.union([
  z.object({ observation: observationSchema }),
  z.object({ failure: z.string() }),
]);

async function readTable(spec: Spec, io: TaskIo): Promise<Observation> {
  const { blobs } = io;
  const { table, censusKey } = spec;
  const { name, key, bytes } = table;
  try {
    const size = await blobs.size(key);
    // The blob may be a link to the user's own file.
    if (bytes !== undefined && size !== bytes) {
      throw new InputError(`${name} has changed since the audit began. Start a new audit.`);
    }
    const text =
      censusKey === undefined ? undefined : await blobs.withFile(censusKey, (path) => readFile(path, 'utf8'));
    const census = text === undefined ? undefined : censusTablesSchema.parse(JSON.parse(text));
    return await blobs.withFile(key, (path) => io.runJob(job, { path, spec, census }, size ?? 0));
  } catch (error) {
    if (error instanceof InputError) await blobs.delete(key);
    throw error;
  }
}

/** Compares past decisions by group. It calls no model, and keeps the aggregates but not the rows. */
export const outcomesKind: KindDefinition<{
  options: OutcomesOptions;
  spec: Spec;
  item: null;
  state: null;
  result: z.infer<typeof resultSchema>;
  analysis: OutcomesAnalysis | z.infer<typeof unreadSchema>;
}> = {
  schemas: {
    options: outcomesOptionsSchema,
    spec: specSchema,
    item: z.null(),
    result: resultSchema,
    analysis: z.union([analysisSchema, unreadSchema]),
  },
  renderer: async () => (await import('./report/renderer.js')).outcomesRenderer,
  findings,
  modelsNamed: () => [],
  prepare,
  forecast: () => Promise.resolve([]),
  plan: singleRound,

  async run({ spec }, _state, _item, context) {
    const observation = await context.observe('table', observationSchema, (io) => readTable(spec, io));
    // A step of its own, so that the rows go only once what was learned from them is saved.
    await context.observe('discard', z.null(), async ({ blobs }) => {
      await blobs.delete(spec.table.key);
      return null;
    });
    return { observation };
  },

  abandon: (_subject, _item, cause) => ({ failure: cause }),

  async analyze({ spec }, _state, results) {
    const [result = { failure: 'the audit was stopped' }] = await collect(results());
    if ('failure' in result)
      return { verdict: 'failed', blindSpots: [], headline: `The table was not read: ${result.failure}` };
    return analyzeOutcomes(result.observation, spec.options, spec);
  },
};
