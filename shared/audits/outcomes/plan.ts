import { z } from 'zod';
import type { Planner, Round } from '../../engine/audit-kind.js';
import { singleRound } from '../../engine/single-round.js';
import { range, required } from '../../support/iterate.js';
import { observationSchema } from './observe.js';
import type { Spec } from './spec.js';

export const resultSchema = z.union([
  z.object({ observation: observationSchema }),
  z.object({ piece: z.int(), overhang: z.int() }),
  z.object({ failure: z.string() }),
]);
export type Result = z.infer<typeof resultSchema>;

/** Null for a table that is read whole. */
const stateSchema = z
  .object({
    /** The round's items: a piece's is its index, and the merge's comes after them. */
    items: z.array(z.int()),
    /** By piece, as it was last read or is now to be. */
    skips: z.array(z.int()),
    overhangs: z.array(z.int()),
    hasEnded: z.boolean(),
  })
  .nullable();
export type State = z.infer<typeof stateSchema>;

const roundOf = (state: NonNullable<State>): Round<State> => ({ state, size: state.items.length });

/**
 * Every piece is first read as if a record starts at its top. One that proves to start inside a quoted cell is read
 * again, from the right line. When every seam fits, the pieces are merged.
 */
export const plan: Planner<Spec, State, Result> = {
  state: stateSchema,

  next(subject, state) {
    const { pieces } = subject.spec.table;
    if (pieces === undefined || state === null) return singleRound.next(subject, state && null);
    const all = range(0, pieces);
    const zeros = all.map(() => 0);
    if (state === undefined) return roundOf({ items: all, skips: zeros, overhangs: zeros, hasEnded: false });
    if (state.hasEnded) return undefined;
    const skips = [0, ...state.overhangs.slice(0, -1)];
    const misread = all.filter((index) => skips[index] !== state.skips[index]);
    return roundOf({ ...state, skips, items: misread.length > 0 ? misread : [pieces] });
  },

  itemAt: (_subject, state, position) => (state ? required(state.items[position], 'An item') : position),

  absorb: (_subject, state, results) =>
    state &&
    results.reduce(
      (folded, result) =>
        'piece' in result
          ? { ...folded, overhangs: folded.overhangs.with(result.piece, result.overhang) }
          : { ...folded, hasEnded: true },
      state,
    ),
};
