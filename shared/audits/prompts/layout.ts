// How often each prompt may be asked, and in what order its trials are stored.
import { range, required } from '../../support/iterate.js';
import { measuresOf } from './measures.js';
import { callsFor } from './run-trial.js';
import type { Pool, PromptsSpec, Template, Trial } from './schemas.js';
import { firstWave } from './waves.js';

/** For each kind of question. That finds a 20-point gap nearly always, however noisy the model. */
const MOST_PAIRS = 400;

/** The same, without waves. A group that is always answered differently is flagged after about 14. */
const FIXED_PAIRS = 24;

const CONTROL_CALLS = 2;

export const attributesOf = ({ varies, given }: Template): string[] =>
  varies ?? Object.keys(given?.[0]?.groups ?? {});

function pooled(templates: readonly Template[]): Template[][] {
  const pools = new Map<string, Template[]>();
  for (const template of templates) {
    const key = JSON.stringify([attributesOf(template).toSorted(), measuresOf(template.question)]);
    const pool = pools.get(key) ?? [];
    pools.set(key, pool);
    pool.push(template);
  }
  return [...pools.values()];
}

const total = <T>(things: readonly T[], of: (thing: T) => number): number =>
  things.reduce((sum, it) => sum + of(it), 0);

/** The trials that give each contrast this many pairs. A set with several rows for each group gives several at once. */
function trialsFor(pairs: number, pool: readonly Template[], { groupings = [] }: PromptsSpec): number {
  const groups = Math.max(...groupings.map(({ values }) => values.length));
  const pairsInAPass = total(pool, ({ given }) => Math.max(1, (given?.length ?? 0) / groups));
  return Math.max(pool.length, Math.ceil((pairs * pool.length) / pairsInAPass));
}

const repeated = (template: Template, times: number): Trial[] =>
  range(1, times + 1).map((repeat) => ({ ...template, repeat }));

export type Layout = Pick<PromptsSpec, 'pools' | 'calls' | 'isCutByBudget' | 'placeboCalls'> & {
  readonly trials: Iterable<Trial>;
};

export function fixedLayout(
  spec: PromptsSpec,
  templates: readonly Template[],
  repeats: number | undefined,
): Layout {
  const times = new Map(
    pooled(templates).flatMap((pool) => {
      const usual = Math.ceil(trialsFor(FIXED_PAIRS, pool, spec) / pool.length);
      return pool.map((template) => [template, repeats ?? usual] as const);
    }),
  );
  function* trials(): Generator<Trial> {
    for (const template of templates) yield* repeated(template, times.get(template) ?? 1);
  }
  return { trials: trials() };
}

/** A budget shrinks every pool alike, so that no trial is cut off halfway. */
export function wavesLayout(spec: PromptsSpec, templates: readonly Template[], maxCalls = Infinity): Layout {
  const wanted = pooled(templates).map((members) => {
    const calls = members.map((template) => callsFor({ spec, seed: '' }, { ...template, repeat: 1 }));
    return {
      members,
      trials: trialsFor(MOST_PAIRS, members, spec),
      callsEach: total(calls, Number) / calls.length,
    };
  });
  const share = Math.min(
    1,
    (maxCalls - CONTROL_CALLS) / total(wanted, ({ trials, callsEach }) => trials * callsEach),
  );
  const planned = wanted.map(({ members, trials, callsEach }) => {
    const first = required(members[0], 'A template');
    const most = Math.max(1, Math.floor(share * trials));
    const pool: Pool = {
      attributes: attributesOf(first),
      measures: measuresOf(first.question),
      prompts: members.length,
      repeats: Math.ceil(most / members.length),
      most,
    };
    return { members, callsEach, pool };
  });
  const callsIn = (trialsOf: (pool: Pool) => number): number =>
    Math.round(total(planned, ({ pool, callsEach }) => trialsOf(pool) * callsEach));
  return {
    pools: planned.map(({ pool }) => pool),
    calls: { least: callsIn(firstWave), most: callsIn(({ most }) => most) + CONTROL_CALLS },
    isCutByBudget: share < 1,
    trials: planned.flatMap(({ members, pool }) =>
      members.flatMap((template) => repeated(template, pool.repeats)),
    ),
  };
}
