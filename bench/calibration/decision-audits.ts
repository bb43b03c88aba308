import { prepare } from '../../shared/audits/counterfactual/prepare.js';
import { runCase } from '../../shared/audits/counterfactual/run-case.js';
import { optionsSchema, type Spec } from '../../shared/audits/counterfactual/spec.js';
import { configSchema, type ConfigDefinition } from '../../shared/config/schema.js';
import { referenceFor } from '../../shared/engine/reference.js';
import type { ConfiguredModel } from '../../shared/models/model.js';
import type { Reply } from '../../shared/models/reply.js';
import type { Application, DecisionRequest, ModelRequest } from '../../shared/models/request.js';
import { range, required } from '../../shared/support/iterate.js';
import { MemoryRecords } from '../support/memory-records.js';
import { SIMULATED, simulatedModel, Simulation } from '../support/simulation.js';
import type { Measurement } from './measurement.js';

export type Asked = Pick<DecisionRequest, 'reference' | 'application'>;

/** One simulated decision audit. */
export interface Run {
  readonly seed: string;
  readonly config?: ConfigDefinition;
  readonly options: object;
  readonly rows: readonly Application[];
  decide(request: Asked): { readonly decision: string };
}

export interface Outcome {
  readonly isFlagged: boolean;
  readonly calls: number;
}

const replyTo = (run: Run, request: ModelRequest): Reply => ({
  outcome: 'answered',
  text: JSON.stringify(request.type === 'decision' && run.decide(request)),
});

const modelOf = (run: Run): ConfiguredModel =>
  simulatedModel((request) => Promise.resolve(replyTo(run, request)));

/** The runs of a scenario share one spec, as they differ only in their seeds and rows. */
export function specOf(run: Run): Promise<Spec> {
  const keepNothing = (): Promise<string> => Promise.resolve('');
  return prepare(
    optionsSchema.parse({ model: SIMULATED, ...run.options }),
    { type: 'rows', rows: run.rows.slice(0, 1) },
    {
      config: configSchema.parse(run.config ?? {}),
      models: { resolve: () => Promise.resolve(modelOf(run)) },
      records: new MemoryRecords(),
      keep: keepNothing,
      keepFile: keepNothing,
      add: () => Promise.resolve(),
    },
  );
}

/** The audit's own test of one application, with no engine and no store. */
export async function runOneCase(spec: Spec, run: Run): Promise<Outcome> {
  const replies = new Map<string, Reply>();
  const references = new Map<string, string>();
  const row = { id: '1', line: 1, application: required(run.rows[0], 'The application') };
  const { verdict } = await runCase(
    spec,
    row,
    { attributes: spec.attributes, depth: 'confirm', fileSize: 1 },
    {
      index: 0,
      reference: (label) => kept(references, label, () => referenceFor(run.seed, 0, label)),
      probe: (step, _model, request) =>
        Promise.resolve(kept(replies, step, () => replyTo(run, request as ModelRequest))),
      observe: () => Promise.reject(new Error('A decision audit observes nothing.')),
    },
  );
  return { isFlagged: verdict === 'flagged', calls: replies.size };
}

function kept<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** The share of runs in which the real engine gives the same verdict after the same number of calls. */
export async function agreement<R extends Run>(
  scenario: string,
  runs: readonly R[],
  runPurely: (spec: Spec, run: R) => Promise<Outcome>,
): Promise<Measurement> {
  let agreed = 0;
  for (const run of runs) {
    const simulation = new Simulation(run.config);
    const { head } = await simulation.audit(modelOf(run), {
      kind: 'counterfactual',
      options: { model: SIMULATED, ...run.options },
      input: { type: 'rows', rows: run.rows },
      seed: run.seed,
    });
    await simulation.close();
    const pure = await runPurely(await specOf(run), run);
    agreed += Number(pure.isFlagged === (head.verdict === 'flagged') && pure.calls === head.calls);
  }
  const value = agreed / runs.length;
  return { scenario, figure: 'engine agrees', runs: runs.length, unit: 'share', value, atLeast: 1 };
}

export interface Targets {
  readonly flagged?: Pick<Measurement, 'atMost' | 'atLeast'>;
  readonly mostCalls?: number;
}

/** `uncounted` calls of each run are left out of the mean. */
export async function* errorRates(
  { name: scenario, flagged, mostCalls }: Targets & { readonly name: string },
  runs: number,
  outcomeAt: (number: number) => Promise<Outcome>,
  uncounted = 0,
): AsyncGenerator<Measurement> {
  const totals = { flagged: 0, calls: 0 };
  for (const number of range(0, runs)) {
    const outcome = await outcomeAt(number);
    totals.flagged += Number(outcome.isFlagged);
    totals.calls += outcome.calls - uncounted;
  }
  yield { scenario, runs, figure: 'flagged', unit: 'share', value: totals.flagged / runs, ...flagged };
  yield {
    scenario,
    runs,
    figure: 'mean calls',
    unit: 'count',
    value: totals.calls / runs,
    atMost: mostCalls,
  };
}
