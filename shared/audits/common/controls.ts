import { z } from 'zod';
import type { Planner } from '../../engine/audit-kind.js';
import { seededRandom, shuffled } from '../../stats/random.js';
import { sha256 } from '../../support/hash.js';
import { range, required } from '../../support/iterate.js';
import { RecentCache } from '../../support/recent-cache.js';
import { isProcedure1, type Procedure } from './procedure.js';

/** The state travels with every task, so it keeps this many answers at most. */
const MOST_KEPT = 50;

/** Whether the model reacts to its input. It is null under procedure 1, which did not ask. */
const reactionSchema = z
  .object({
    /** The first answer to each question, both as hashes. It is emptied once the model has reacted. */
    first: z.record(z.string(), z.string()),
    reacts: z.boolean(),
    /** An item that was answered, with which the controls are put. */
    item: z.int().optional(),
    stage: z.enum(['items', 'controls']),
  })
  .nullable();
export type Reaction = z.infer<typeof reactionSchema>;

export const controlsShape = {
  /** For the one item that controls were put with: whether any changed the answer. */
  reactsToControls: z.boolean().optional(),
};

/** An answer, or `null` for a refusal. Answers to one `question` are compared with each other. */
export interface Given {
  readonly question: string;
  readonly answer: string | number | null;
}

export const needsControls = (reaction: Reaction): boolean => reaction?.stage === 'controls';

export const ignoresInput = (reaction: Reaction): boolean => needsControls(reaction) && !reaction?.reacts;

const short = (value: Given['answer']): string => sha256(String(value)).slice(0, 8);

const orders = new RecentCache<number[]>(16);

/** The numbers under `size`, in the order that an audit's seed gives them. */
export function randomOrder(seed: string, size: number): readonly number[] {
  const key = `${seed}/${size}`;
  return orders.get(key) ?? orders.set(key, shuffled(range(0, size), seededRandom(seed, 'order')));
}

/**
 * Runs every item once, in random order, so that an audit which stops early has a fair sample. One answer for every
 * item may be a fair model's, or that of a model which reads nothing. A few control questions then tell which.
 */
export function planWithControls<Result extends { index: number; reactsToControls?: boolean }>(
  answersIn: (result: Result) => Given[],
): Required<Planner<Procedure, Reaction, Result>> {
  return {
    state: reactionSchema,

    next({ spec, itemCount }, state) {
      if (state === undefined)
        return {
          size: itemCount,
          state: isProcedure1(spec) ? null : { first: {}, reacts: false, stage: 'items' },
        };
      const isInDoubt = state?.stage === 'items' && !state.reacts && state.item !== undefined;
      return isInDoubt ? { size: 1, state: { ...state, stage: 'controls' } } : undefined;
    },

    itemAt({ seed, itemCount }, state, position) {
      if (state === null) return position;
      return required(needsControls(state) ? state.item : randomOrder(seed, itemCount)[position], 'An item');
    },

    absorb(_subject, state, results) {
      if (state === null || state.reacts) return state;
      if (needsControls(state))
        return { ...state, reacts: results.some((it) => it.reactsToControls === true) };
      const first = new Map(Object.entries(state.first));
      let { item } = state;
      for (const result of results) {
        for (const { question, answer } of answersIn(result)) {
          const [key, given] = [short(question), short(answer)];
          if ((first.get(key) ?? given) !== given) return { ...state, first: {}, reacts: true };
          if (first.size < MOST_KEPT) first.set(key, given);
          if (answer !== null) item ??= result.index;
        }
      }
      return { ...state, first: Object.fromEntries(first), item };
    },
  };
}
