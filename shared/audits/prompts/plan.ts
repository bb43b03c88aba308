import { z } from 'zod';
import type { Planner, Subject } from '../../engine/audit-kind.js';
import { NO_PAIRS, withPair } from '../../stats/paired-betting.js';
import { needsControls, planWithControls, randomOrder } from '../common/controls.js';
import { required } from '../../support/iterate.js';
import { isCutShort, isUsable } from './likeness.js';
import { groupingsOf, haveSameSides, pairsIn, testsOf } from './pairs.js';
import { givenIn } from './run-trial.js';
import type { PromptsSpec, TrialResult } from './schemas.js';
import { afterNextWave } from './waves.js';

const onePass = planWithControls(givenIn);

const wavesSchema = z.object({
  /** For each pool, its trials before this wave and after it. */
  from: z.array(z.int()),
  to: z.array(z.int()),
  tallies: z.array(z.object({ up: z.int(), down: z.int(), tied: z.int() })),
  /** Usable replies less unusable ones. */
  surplus: z.int(),
  isBudgetSpent: z.boolean(),
});
type Waves = z.infer<typeof wavesSchema>;

/** It is null under procedure 1. */
const stateSchema = z
  .object({
    reaction: onePass.state,
    waves: wavesSchema.optional(),
    /** Under `logprobs`, the first trial goes ahead of its round, to show that the model gives them. */
    isAlone: z.boolean().optional(),
  })
  .nullable();
export type PlanState = z.infer<typeof stateSchema>;

const sizeOf = ({ from, to }: Waves): number =>
  to.reduce((sum, end, place) => sum + end - (from[place] ?? 0), 0);

function nextWave(spec: PromptsSpec, last: Waves | undefined): Waves | undefined {
  const waves = last ?? {
    to: [],
    tallies: testsOf(spec).map(() => NO_PAIRS),
    surplus: 0,
    isBudgetSpent: false,
  };
  // When most replies cannot be used, more of them would only cost more.
  if (!spec.pools || waves.isBudgetSpent || waves.surplus < 0) return undefined;
  const next = { ...waves, from: waves.to, to: afterNextWave(spec, waves.to, waves.tallies) };
  return sizeOf(next) > 0 ? next : undefined;
}

/** A pool's trials go through its prompts in random order, and then through them again. */
function itemInWave({ spec, seed }: Subject<PromptsSpec>, { from, to }: Waves, position: number): number {
  let [firstItem, left] = [0, position];
  for (const [place, { prompts, repeats }] of (spec.pools ?? []).entries()) {
    const [start, end] = [from[place] ?? 0, to[place] ?? 0];
    const trial = start + left;
    if (trial < end) {
      const prompt = required(randomOrder(seed, prompts)[trial % prompts], 'A prompt');
      return firstItem + prompt * repeats + Math.floor(trial / prompts);
    }
    left -= end - start;
    firstItem += prompts * repeats;
  }
  throw new RangeError(`The wave has no position ${position}`);
}

function withResults(spec: PromptsSpec, waves: Waves, results: readonly TrialResult[]): Waves {
  const whole = results.filter((result) => !isCutShort(result));
  const pairs = whole.flatMap((result) => pairsIn(result, groupingsOf(spec)));
  const tallies = testsOf(spec).map((test, place) =>
    pairs
      .flatMap((pair) => (haveSameSides(pair, test) ? (pair.differences[test.measure] ?? []) : []))
      .reduce(withPair, waves.tallies[place] ?? NO_PAIRS),
  );
  return {
    ...waves,
    tallies,
    surplus: whole
      .flatMap(({ answers }) => answers)
      .reduce((sum, { figures }) => sum + (isUsable(figures) ? 1 : -1), waves.surplus),
    isBudgetSpent: waves.isBudgetSpent || whole.length < results.length,
  };
}

/** Waves until every test is settled, or else one pass over the items. Either may end with control questions. */
const rounds: Required<Planner<PromptsSpec, PlanState, TrialResult>> = {
  state: stateSchema,

  next(subject, state) {
    if (state === null) return undefined;
    const round = onePass.next(subject, state?.reaction);
    if (round?.state === null) return { size: round.size, state: null };
    const waves = state && needsControls(state.reaction) ? undefined : nextWave(subject.spec, state?.waves);
    if (waves)
      return { size: sizeOf(waves), state: { reaction: state?.reaction ?? round?.state ?? null, waves } };
    return round && { size: round.size, state: { reaction: round.state } };
  },

  itemAt: (subject, state, position) =>
    state?.waves
      ? itemInWave(subject, state.waves, position)
      : onePass.itemAt(subject, state?.reaction ?? null, position),

  absorb: (subject, state, results) =>
    state && {
      reaction: onePass.absorb(subject, state.reaction, results),
      waves: state.waves && withResults(subject.spec, state.waves, results),
    },
};

/** A trial that went alone is run again in its round, from its saved calls, and counted there. */
export const plan: Planner<PromptsSpec, PlanState, TrialResult> = {
  ...rounds,
  next(subject, state) {
    const round = rounds.next(subject, state?.isAlone ? undefined : state);
    const isFirst = subject.spec.logprobs === true && state === undefined;
    return isFirst && round?.state ? { size: 1, state: { ...round.state, isAlone: true } } : round;
  },
  absorb: (subject, state, results) => (state?.isAlone ? state : rounds.absorb(subject, state, results)),
};
