import { z } from 'zod';
import type { Planner, Round, Subject } from '../../engine/audit-kind.js';
import { evidenceWithin } from '../../stats/paired-betting.js';
import { seededRandom, shuffled } from '../../stats/random.js';
import { range, required } from '../../support/iterate.js';
import { RecentCache } from '../../support/recent-cache.js';
import { addPlacebos, placeboTalliesSchema } from '../common/probabilities/placebos.js';
import { yardstickIn } from '../common/probabilities/yardstick.js';
import { isProcedure1 } from '../common/procedure.js';
import { variantKey } from './arms.js';
import type { CaseResult } from './case-result.js';
import { weighChances } from './chances.js';
import {
  addCase,
  contrastMeasureSchema,
  contrastsOf,
  contrastThreshold,
  measuresSeen,
  talliesSchema,
  type ContrastMeasure,
} from './contrasts.js';
import { LEAST_CASES_TO_DOUBT, noteReaction, reactionSchema, reacts } from './reaction.js';
import type { Assignment } from './run-case.js';
import type { Spec } from './spec.js';

export const FIRST_WAVE = 64;
const WAVE_GROWTH = 0.25;
/** Under `untilSettled`, only this many cases that disagree are confirmed. */
export const CASES_CONFIRMED = 20;
/** A contrast is settled once its approval gap is shown, at odds of 20 to 1 each way, to be under this. */
const SETTLED_MARGIN = 0.03;
const SETTLED_ODDS = 20;
/** One case is enough to flag the file, so few are carried on at first, and more only if those are dropped. */
const FIRST_CARRIED = 4;
/** Keeps the state small. Far fewer are ever flagged without one of them holding up. */
const MAX_WAITING_TO_CARRY = 2000;

const indexes = z.array(z.int());

const stateSchema = z.object({
  /** This round screens the cases from `from` up to `to` in the random order, and takes the others further. */
  from: z.int(),
  to: z.int(),
  confirming: indexes,
  carrying: indexes,

  toConfirm: indexes,
  toCarry: indexes,
  confirmationsLeft: z.int(),
  carried: z.int(),
  caseFlagsFile: z.boolean(),

  tallies: talliesSchema,
  /** Fixed after the first round, since the number of tests may not grow once they have begun. */
  measures: z.array(contrastMeasureSchema).optional(),
  /** For each contrast: whether its gap has been shown to be above minus the margin, and below the margin. */
  bounded: z.record(z.string(), z.object({ above: z.boolean(), below: z.boolean() })),
  /** For each settled contrast, the place in the random order from which cases leave it out. */
  retiredFrom: z.record(z.string(), z.int()),

  /** Kept only for a file that is large enough to show it. */
  reaction: reactionSchema.optional(),
  /** This round's one case is asked again with extreme values. */
  probing: z.int().optional(),

  /** Under `logprobs`, cases go one at a time until the model has been heard from. This is how many did. */
  takenAlone: z.int().optional(),
  placebos: placeboTalliesSchema.optional(),
});
export type State = z.infer<typeof stateSchema>;

const START: State = {
  from: 0,
  to: 0,
  confirming: [],
  carrying: [],
  toConfirm: [],
  toCarry: [],
  confirmationsLeft: CASES_CONFIRMED,
  carried: 0,
  caseFlagsFile: false,
  tallies: {},
  bounded: {},
  retiredFrom: {},
};

const orders = new RecentCache<{ indexAt: Int32Array; placeOf: Int32Array }>(16);

/** The seeded random order of the cases. Any first part of it is a fair sample of the file. */
function orderOf({ seed, itemCount }: Subject<Spec>): { indexAt: Int32Array; placeOf: Int32Array } {
  const key = `${seed}/${itemCount}`;
  const known = orders.get(key);
  if (known) return known;
  const indexAt = Int32Array.from(shuffled(range(0, itemCount), seededRandom(seed, 'order')));
  const placeOf = new Int32Array(itemCount);
  indexAt.forEach((index, place) => (placeOf[index] = place));
  return orders.set(key, { indexAt, placeOf });
}

export const placeOf = (subject: Subject<Spec>, index: number): number =>
  required(orderOf(subject).placeOf[index], `Case ${index}`);

export const isRetired = ({ bounded }: State, key: string): boolean =>
  bounded[key]?.above === true && bounded[key].below;

/** Whether the next reply is the first, which shows if the model gives probabilities. */
export const awaitsFirstReply = ({ logprobs }: Spec, { takenAlone }: State): boolean =>
  logprobs === true && takenAlone === undefined;

function hasFlaggedContrast(spec: Spec, state: State, measures: readonly ContrastMeasure[]): boolean {
  const contrasts = contrastsOf(spec);
  const threshold = contrastThreshold(contrasts, measures);
  const placebo = weighChances(spec, state, threshold);
  if (placebo?.groups.some(({ verdict }) => verdict === 'flagged')) return true;
  const unweighed = measures.filter((measure) => !placebo || measure !== 'score');
  return contrasts.some(({ key }) =>
    unweighed.some((it) => (state.tallies[key]?.[it]?.peak ?? 0) >= threshold),
  );
}

function next({ spec, itemCount }: Subject<Spec>, previous: State = START): Round<State> | undefined {
  const contrasts = contrastsOf(spec);
  const from = previous.to;
  const isAlone = awaitsFirstReply(spec, previous);
  const start = isAlone ? from : (previous.takenAlone ?? 0);
  const measures = previous.measures ?? (from > start ? measuresSeen(previous.tallies) : undefined);
  const isFlagged = previous.caseFlagsFile || hasFlaggedContrast(spec, previous, measures ?? []);

  const retired = contrasts.filter(({ key }) => isRetired(previous, key));
  const retiredFrom = {
    ...Object.fromEntries(retired.map(({ key }) => [key, from])),
    ...previous.retiredFrom,
  };
  const isSettled = isFlagged || retired.length === contrasts.length;
  const wave = spec.untilSettled ? (from === start ? FIRST_WAVE : Math.ceil(from * WAVE_GROWTH)) : itemCount;
  const to = isSettled ? from : Math.min(itemCount, from + (isAlone ? 1 : wave));

  const toCarry = isFlagged ? [] : [...previous.toCarry];
  const carrying = toCarry.splice(0, Math.max(FIRST_CARRIED, 3 * previous.carried));
  const confirming = previous.toConfirm;
  const size = to - from + confirming.length + carrying.length;
  const carried = previous.carried + carrying.length;
  const round = { from, to, confirming, carrying, toConfirm: [], toCarry, carried };
  const isDoubted = !isProcedure1(spec) && itemCount - spec.rejected.count >= LEAST_CASES_TO_DOUBT;
  const { reaction = isDoubted ? { answers: [], spreads: {} } : undefined } = previous;
  const state = { ...previous, ...round, measures, retiredFrom, reaction };
  if (size > 0) return { size, state };

  const isInDoubt = reaction && !isFlagged && !reacts(reaction) && reaction.atExtremes === undefined;
  const probing = isInDoubt ? reaction.plainCase : undefined;
  return probing === undefined ? undefined : { size: 1, state: { ...state, probing } };
}

function itemAt(
  subject: Subject<Spec>,
  { from, to, confirming, carrying, probing }: State,
  position: number,
): number {
  if (probing !== undefined) return probing;
  const screened = to - from;
  const index =
    position < screened
      ? orderOf(subject).indexAt[from + position]
      : [...confirming, ...carrying][position - screened];
  return required(index, `Position ${position}`);
}

function absorb({ spec, itemCount }: Subject<Spec>, before: State, results: readonly CaseResult[]): State {
  const state = structuredClone(before);
  const contrasts = contrastsOf(spec);
  for (const result of results) {
    const { index, verdict } = result;
    if (state.reaction && state.probing !== undefined) {
      state.reaction.atExtremes = result.reactsAtExtremes === true;
      continue;
    }
    if (state.carrying.includes(index)) {
      state.caseFlagsFile ||= result.flagsFile === true;
      continue;
    }
    if (verdict === 'flagged' && itemCount === 1) state.caseFlagsFile = true;
    else if (verdict === 'flagged' && state.toCarry.length < MAX_WAITING_TO_CARRY) state.toCarry.push(index);
    if (state.confirming.includes(index)) continue;

    if (verdict === 'unconfirmed' && state.confirmationsLeft > 0) {
      state.confirmationsLeft--;
      state.toConfirm.push(index);
    }
    addCase(state.tallies, contrasts, result);
    if (state.reaction) noteReaction(spec, state.reaction, result);
    if (result.placebos) addPlacebos((state.placebos ??= {}), result.placebos);
    if (awaitsFirstReply(spec, state) && result.variants.length > 0) state.takenAlone = state.to;
    if (spec.untilSettled) for (const { key } of contrasts) noteBounds(state, key);
  }
  return state;
}

function noteBounds({ tallies, bounded }: State, key: string): void {
  const counts = tallies[key]?.approval?.counts;
  if (!counts) return;
  const { above, below } = evidenceWithin(counts, SETTLED_MARGIN);
  bounded[key] = {
    above: bounded[key]?.above === true || above >= SETTLED_ODDS,
    below: bounded[key]?.below === true || below >= SETTLED_ODDS,
  };
}

export const plan: Planner<Spec, State, CaseResult> = { state: stateSchema, next, itemAt, absorb };

/** A case keeps the arms of its own wave when a later round takes it further. */
export function assignmentFor(subject: Subject<Spec>, state: State, index: number): Assignment {
  const { spec, itemCount } = subject;
  const place = placeOf(subject, index);
  const attributes = spec.attributes
    .map((attribute) => ({
      ...attribute,
      values: attribute.values.filter(
        (value) => place < (state.retiredFrom[variantKey({ attribute: attribute.name, value })] ?? Infinity),
      ),
    }))
    .filter(({ values }) => values.length > 1);

  const confirms = !spec.untilSettled || state.confirming.includes(index);
  const depth = state.carrying.includes(index) ? 'carry' : confirms ? 'confirm' : 'screen';
  const chances = spec.logprobs ? { place, yardstick: yardstickIn(state.placebos) } : undefined;
  return { attributes, depth, chances, fileSize: itemCount, triesExtremes: state.probing === index };
}
