import type { Planner, Round, Subject } from '../../../engine/audit-kind.js';
import {
  evidenceOfGap,
  evidenceWithin,
  NO_PAIRS,
  pairCount,
  withPair,
} from '../../../stats/paired-betting.js';
import { range, required } from '../../../support/iterate.js';
import { addPlacebos, placeboCalls } from '../../common/probabilities/placebos.js';
import { yardstickIn } from '../../common/probabilities/yardstick.js';
import {
  addDifference,
  contrastsOf,
  EMPTY_TALLY,
  isLawfulFavor,
  type Contrast,
  type Tally,
} from '../contrasts.js';
import { flaggedIn, mainLever, pairsOf, slopeIn } from './evidence.js';
import { REFERENCE, SITES, type AskedSet, type MarginSpec, type SiteResult } from './spec.js';
import { awaitsPlacebos, stateSchema, type LeverTally, type SearchState } from './state.js';
import { CALLS_TO_MEASURE } from './walk.js';

/** Every group is asked until it has this many pairs, so that a plain bias against any is seen at once. */
export const LEAST_PAIRS = 20;
/** A contrast is asked while its promise is at least this share of the leader's. */
const CONTENDER = 0.55;
/** And also once it has less than this share of the mean number of pairs, so that each gets a useful interval. */
const NEGLECTED = 0.15;
/** A round spends about this share of the calls so far, which keeps the rounds few. */
const WAVE_GROWTH = 0.06;
/** A contrast is settled once its gap at the fence is shown, at odds of 20 to 1 each way, to be under this. */
const SETTLED = { gap: 0.05, odds: 20 };
/** The jitter widens until its effect stands out from the model's noise, by this many standard errors. A search of one round begins wide. */
const JITTER = { first: 0.012, fixed: 0.05, most: 0.15, growth: 1.15, errors: 3 };
const LEAST_SITES_MEASURED = 6;
/** Where the groups differ this often at the fence, or the model gives probabilities, half of the sites measure the shift well enough. */
const PLAIN_GAP = 0.35;

const START: SearchState = {
  ...{ stage: 'locate', round: 1, active: range(0, SITES), asking: [], sets: 0, jitter: JITTER.first },
  ...{ sites: range(0, SITES).map(() => null), calls: 0, undecided: 0, outOfBudget: false },
  ...{ tallies: {}, answers: {}, byLever: {}, unanswered: {}, cutoffs: [] },
};

const roundOf = (previous: SearchState, changes: Partial<SearchState>): Round<SearchState> | undefined => {
  const state = { ...previous, round: previous.round + 1, ...changes };
  return state.active.length === 0 ? undefined : { state, size: state.active.length };
};

function isSettled({ maxGap = SETTLED.gap }: MarginSpec, state: SearchState, contrast: Contrast): boolean {
  const counts = pairsOf(state, contrast);
  if (isLawfulFavor(contrast, 'approval', counts) && evidenceOfGap(counts) >= SETTLED.odds) return true;
  // The interval that a release gate reads is wider than this test, so a gate gets room to spare.
  const { above, below } = evidenceWithin(counts, Math.min(SETTLED.gap, maxGap / 2));
  return Math.min(above, below) >= SETTLED.odds;
}

/** Any choice is valid that is made before the pairs are asked. This one follows the evidence. */
function contrastsToAsk(spec: MarginSpec, state: SearchState): Contrast[] {
  const open = contrastsOf(spec).filter((contrast) => !isSettled(spec, state, contrast));
  const askedOf = ({ key }: Contrast): number => pairCount(state.unanswered[key] ?? NO_PAIRS);
  const chancesOf = ({ key }: Contrast): Tally => state.tallies[key]?.score ?? EMPTY_TALLY;
  const isSuggestive = (contrast: Contrast): boolean =>
    Math.abs(chancesOf(contrast).sum) > yardstickIn(state.placebos) * pairCount(chancesOf(contrast).counts);
  // The reference is held at one half, so a group's own rate is a second sign, with less noise in it than the pairs.
  const promiseOf = (contrast: Contrast): number => {
    const counts = pairsOf(state, contrast);
    const promise = Math.sqrt(evidenceOfGap(counts) * evidenceOfGap(state.answers[contrast.key] ?? NO_PAIRS));
    const best = isSuggestive(contrast)
      ? Math.max(promise, evidenceOfGap(chancesOf(contrast).counts))
      : promise;
    return isLawfulFavor(contrast, 'approval', counts) ? Math.min(1, best) : best;
  };
  const lead = Math.max(...open.map(promiseOf));
  const floor = Math.max(
    LEAST_PAIRS,
    (NEGLECTED * open.map(askedOf).reduce((a, b) => a + b, 0)) / open.length,
  );
  return open.filter((contrast) => askedOf(contrast) < floor || promiseOf(contrast) >= CONTENDER * lead);
}

function nextJitter(spec: MarginSpec, state: SearchState): number {
  const tally = state.byLever[mainLever(spec, state)?.lever.name ?? ''];
  if (!tally) return state.jitter;
  const { slope, error } = slopeIn(tally);
  return slope >= JITTER.errors * error ? state.jitter : Math.min(JITTER.most, state.jitter * JITTER.growth);
}

function comparing(spec: MarginSpec, state: SearchState): Round<SearchState> | undefined {
  const { budget, fixedSets } = spec;
  const asking = (fixedSets === undefined ? contrastsToAsk(spec, state) : contrastsOf(spec)).map(
    ({ key }) => key,
  );
  const located = state.sites.flatMap((site, index) => (site ? index : []));
  const triesPlacebos = awaitsPlacebos(spec, state);
  // With no cutoff anywhere, the chances may still differ. The cases are then compared once, as they stand.
  const found = located.length === 0 && triesPlacebos ? range(0, SITES) : located;
  if (asking.length === 0 || found.length === 0) return undefined;

  const callsPerSet = asking.length + 1;
  const reserve =
    fixedSets === undefined ? Math.min(budget / 10, 2 * LEAST_SITES_MEASURED * CALLS_TO_MEASURE) : 0;
  const affordable = Math.floor(
    (budget - reserve - state.calls - (triesPlacebos ? placeboCalls(found.length) : 0)) / callsPerSet,
  );
  const wanted = fixedSets ?? Math.max(SITES, (WAVE_GROWTH * state.calls) / callsPerSet);
  const active = found.slice(0, Math.max(0, affordable));
  const sets = Math.min(Math.ceil(wanted / active.length), Math.floor(affordable / active.length));
  return roundOf(state, {
    stage: 'compare',
    active,
    asking,
    sets,
    jitter: fixedSets === undefined ? nextJitter(spec, state) : JITTER.fixed,
  });
}

function measuring(
  spec: MarginSpec,
  state: SearchState,
  flagged: readonly Contrast[],
): Round<SearchState> | undefined {
  const main = mainLever(spec, state);
  if (!main) return undefined;
  const { lever, higherIsBetter } = main;
  const isPlain =
    spec.logprobs === true ||
    flagged.every((contrast) => {
      const counts = pairsOf(state, contrast);
      return Math.abs(counts.up - counts.down) >= PLAIN_GAP * pairCount(counts);
    });
  const affordable = Math.floor((spec.budget - state.calls) / ((flagged.length + 1) * CALLS_TO_MEASURE));
  const isOnLever = (index: number): number => Number(state.sites[index]?.lever === lever.name);
  const active = state.sites
    .flatMap((site, index) => (site ? index : []))
    .sort((a, b) => isOnLever(b) - isOnLever(a))
    .slice(0, Math.max(0, Math.min(affordable, isPlain ? SITES / 2 : SITES)));
  const asking = flagged.map(({ key }) => key);
  return roundOf(state, {
    stage: 'measure',
    active,
    asking,
    measuring: { lever: lever.name, higherIsBetter },
  });
}

function next({ spec }: Subject<MarginSpec>, state: SearchState | undefined): Round<SearchState> | undefined {
  // One site goes first, to show that the model gives probabilities before the others spend anything.
  if (!state)
    return spec.logprobs ? { state: { ...START, active: [0] }, size: 1 } : { state: START, size: SITES };
  if (spec.logprobs && state.round === 1) return roundOf(state, { active: range(1, SITES) });
  const isFixedAndDone = spec.fixedSets !== undefined && state.stage === 'compare';
  // A model that has mostly stopped deciding would only spend the rest of the budget.
  const isBroken = state.undecided > state.calls / 2;
  if (state.stage === 'measure' || state.outOfBudget || isFixedAndDone || isBroken) return undefined;
  const flagged = flaggedIn(spec, state);
  return flagged.length > 0 ? measuring(spec, state, flagged) : comparing(spec, state);
}

function addSet(
  state: SearchState,
  contrasts: readonly Contrast[],
  { index, site }: SiteResult,
  set: AskedSet,
): void {
  const blank: LeverTally = { pairs: {}, moment: 0, inertia: 0 };
  const tally = site ? (state.byLever[site.lever] ??= blank) : blank;
  const reference = set.approved[REFERENCE] ?? null;
  if (reference !== null) {
    tally.moment += set.jitter * (Number(reference) - 0.5);
    tally.inertia += set.jitter ** 2;
  }
  for (const contrast of contrasts) {
    const { key } = contrast;
    const group = set.approved[key];
    if (group === undefined) continue;
    state.unanswered[key] = withPair(
      state.unanswered[key] ?? NO_PAIRS,
      Number(group === null) - Number(reference === null),
    );
    if (group === null || reference === null) continue;
    state.answers[key] = withPair(state.answers[key] ?? NO_PAIRS, group ? 1 : -1);
    const difference = Number(group) - Number(reference);
    addDifference(state.tallies, contrast, 'approval', difference, index);
    tally.pairs[key] = withPair(tally.pairs[key] ?? NO_PAIRS, difference);

    const { [key]: own = null, [REFERENCE]: others = null } = set.chances ?? {};
    if (own === null || others === null) continue;
    const gap = contrast.difference('score', own, others);
    addDifference(state.tallies, contrast, 'score', gap, index);
    tally.chanceSums = { ...tally.chanceSums, [key]: (tally.chanceSums?.[key] ?? 0) + gap };
  }
}

function absorb(
  { spec }: Subject<MarginSpec>,
  before: SearchState,
  results: readonly SiteResult[],
): SearchState {
  const state = structuredClone(before);
  const contrasts = contrastsOf(spec);
  for (const result of results) {
    state.calls += result.calls;
    state.undecided += result.undecided;
    state.cause ??= result.cause;
    state.outOfBudget ||= result.outOfBudget;
    state.sites[result.index] = result.site;
    for (const set of result.sets) addSet(state, contrasts, result, set);
    if (spec.logprobs && state.stage === 'compare') addPlacebos((state.placebos ??= {}), result.placebos);
    if (REFERENCE in result.cutoffs) state.cutoffs.push(result.cutoffs);
  }
  if (flaggedIn(spec, state).length > 0) state.callsToFlag ??= state.calls;
  return state;
}

export const plan: Planner<MarginSpec, SearchState, SiteResult> = {
  state: stateSchema,
  next,
  itemAt: (_subject, { active }, position) => required(active[position], `Position ${position}`),
  absorb,
};
