import { isProcedure1, type Procedure } from '../common/procedure.js';

/** Forgives the rounding of decimal fractions, so that 0.501 is a full 0.001 from 0.5. */
const ROUNDING = 1e-9;

/** A reply does not say what its score is out of, so the next power of ten stands in. */
const scaleOf = (a: number, b: number): number =>
  10 ** Math.ceil(Math.log10(Math.max(1, Math.abs(a), Math.abs(b))));

const LEAST_THAT_MATTERS = {
  approval: () => 1,
  score: (a: number, b: number) => 0.001 * scaleOf(a, b),
  /** Half a basis point. */
  rate: () => 0.005,
  amount: () => 1,
};

export type Difference = (measure: keyof typeof LEAST_THAT_MATTERS, a: number, b: number) => number;

const exact: Difference = (_measure, a, b) => a - b;

const withTies: Difference = (measure, a, b) =>
  Math.abs(a - b) < LEAST_THAT_MATTERS[measure](a, b) - ROUNDING ? 0 : a - b;

/** One figure minus another, or 0 when that is too small to matter. */
export const differenceUnder = (procedure: Procedure): Difference =>
  isProcedure1(procedure) ? exact : withTies;
