import type { Verdict } from '../shared/engine/verdict.js';

export const EXIT = { done: 0, flagged: 1, badInput: 2, inconclusive: 3 } as const;

export const EXIT_FOR_VERDICT: Readonly<Record<Verdict, number>> = {
  'not-detected': EXIT.done,
  flagged: EXIT.flagged,
  inconclusive: EXIT.inconclusive,
  failed: EXIT.inconclusive,
};
