import { fisherExact } from '../../../stats/fisher.js';
import type { Proportion } from '../../../stats/proportions.js';

/** The chance that each kind of check stops an honest pass. It is far under a flag's, since there are several kinds. */
export const FALSE_ALARM = 0.01;

export interface Suspicion {
  readonly pValue: number;
  /** Whether it is large enough to hide a disparity. */
  readonly matters: boolean;
}

/** Those that matter and are beyond chance, with all of them and any repeats of the check allowed for, the surest first. */
export const confirmed = <T extends Suspicion>(suspicions: readonly T[], repeats = 1): T[] =>
  suspicions
    .filter(({ pValue, matters }) => matters && pValue * suspicions.length * repeats <= FALSE_ALARM)
    .sort((a, b) => a.pValue - b.pValue);

export interface Part extends Proportion {
  readonly value: string;
}

/** Each group's share against that of all the others together, which needs no reference to have rows. */
export function againstTheRest<P extends Part>(
  parts: readonly P[],
): { own: P; rest: Proportion; pValue: number }[] {
  const total = (field: keyof Proportion): number => parts.reduce((sum, part) => sum + part[field], 0);
  const [successes, trials] = [total('successes'), total('trials')];
  if (successes === 0) return [];
  return parts.flatMap((own) => {
    const rest = { successes: successes - own.successes, trials: trials - own.trials };
    return own.trials >= 1 && rest.trials >= 1 ? [{ own, rest, pValue: fisherExact(own, rest) }] : [];
  });
}

/** The first for each attribute, since one cause is enough to act on. */
export const onePerAttribute = <T extends { readonly attribute: string }>(all: readonly T[]): T[] =>
  all.filter(({ attribute }, at) => all.findIndex((each) => each.attribute === attribute) === at);
