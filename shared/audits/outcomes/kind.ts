import { z } from 'zod';
import type { TaskContext, TaskIo } from '../../engine/audit-kind.js';
import { InputError } from '../../support/errors.js';
import { collect } from '../../support/iterate.js';
import { analysisSchema, unreadSchema, type OutcomesAnalysis } from './analysis.js';
import { analyzeOutcomes } from './analyze.js';
import { job } from './observe-file.js';
import { observationSchema, type Observation } from './observe.js';
import { outcomesOptionsSchema, type OutcomesOptions } from './options.js';
import { countPiece } from './pieces/count-piece.js';
import { mergePieces } from './pieces/merge-pieces.js';
import { plan, resultSchema, type Result, type State } from './plan.js';
import { prepare, prepareLarge } from './prepare.js';
import { specSchema, storedCensus, type Spec } from './spec.js';
import type { KindDefinition } from '../common/definition.js';
import { findings } from './findings.js';

async function readTable(spec: Spec, io: TaskIo): Promise<Observation> {
  const { blobs } = io;
  const { name, key, bytes } = spec.table;
  try {
    const size = await blobs.size(key);
    // The blob may be a link to the user's own file.
    if (bytes !== undefined && size !== bytes) {
      throw new InputError(`${name} has changed since the audit began. Start a new audit.`);
    }
    const census = await storedCensus(spec, blobs);
    return await blobs.withFile(key, (path) => io.runJob(job, { path, spec, census }, size ?? 0));
  } catch (error) {
    if (error instanceof InputError) await blobs.delete(key);
    throw error;
  }
}

async function runWhole(spec: Spec, context: TaskContext): Promise<Result> {
  const observation = await context.observe('table', observationSchema, (io) => readTable(spec, io));
  // A step of its own, so that the rows go only once what was learned from them is saved.
  await context.observe('discard', z.null(), async ({ blobs }) => {
    await blobs.delete(spec.table.key);
    return null;
  });
  return { observation };
}

async function runSplit(spec: Spec, skips: readonly number[], context: TaskContext): Promise<Result> {
  const { index } = context;
  const [count, skip] = [skips.length, skips[index]];
  if (skip === undefined) {
    const observation = await context.observe('table', observationSchema, (io) =>
      io.inTurn(() => mergePieces(spec, count, io.blobs)),
    );
    return { observation };
  }
  const overhang = await context.observe(`skip ${skip}`, z.int(), (io) =>
    io.inTurn(() => countPiece(spec, { index, count, skip }, io.blobs)),
  );
  return { piece: index, overhang };
}

/** Compares past decisions by group. It calls no model, and keeps the aggregates but not the rows. */
export const outcomesKind: KindDefinition<{
  options: OutcomesOptions;
  spec: Spec;
  item: null;
  state: State;
  result: Result;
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
  prepareLarge,
  forecast: () => Promise.resolve([]),
  plan,

  run: ({ spec }, state, _item, context) =>
    state ? runSplit(spec, state.skips, context) : runWhole(spec, context),

  abandon({ spec }, _item, cause, index) {
    const { pieces = 0 } = spec.table;
    return { failure: index < pieces ? `piece ${index + 1} of ${pieces} failed. ${cause}` : cause };
  },

  async analyze({ spec }, _state, results) {
    const all = await collect(results());
    const [result = { failure: 'the audit has not seen all of it' }] = all.filter(
      (each) => 'failure' in each || 'observation' in each,
    );
    if ('failure' in result)
      return { verdict: 'failed', blindSpots: [], headline: `The table was not read: ${result.failure}` };
    return analyzeOutcomes(result.observation, spec.options, spec);
  },
};
