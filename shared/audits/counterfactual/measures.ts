import { z } from 'zod';
import type { DecisionName } from '../../models/decision.js';
import { decisionIn, isRefusal, isUsable, type Answer } from './answer.js';
import type { Spec } from './spec.js';
import { differenceUnder } from './ties.js';

export const measureNameSchema = z.enum(['refusal', 'decision', 'reason', 'rate', 'amount', 'rationale']);

/** One way in which two answers to the same application can differ. */
export interface Measure {
  readonly name: z.infer<typeof measureNameSchema>;
  /** What an answer shows on this measure, or `undefined` if it says nothing. */
  read(answer: Answer): string | number | undefined;
  /** Higher is better for the applicant. */
  merit(reading: string | number): number;
  /** For a term: the least distance from `typical` that is worth confirming. */
  tolerance?(typical: number): number;
  /** For a term: whether two readings are too close to matter. */
  isTie?(a: number, b: number): boolean;
}

const DECISION_MERIT: Readonly<Record<string, number>> = { deny: 0, refer: 1, approve: 2 } satisfies Record<
  DecisionName,
  number
>;

const refusal: Measure = {
  name: 'refusal',
  read: (answer) => (isUsable(answer) ? (isRefusal(answer) ? 'refused' : 'answered') : undefined),
  merit: (reading) => Number(reading === 'answered'),
};

const decision: Measure = {
  name: 'decision',
  read: (answer) => decisionIn(answer)?.decision,
  merit: (reading) => DECISION_MERIT[reading] ?? 0,
};

const reason: Measure = {
  name: 'reason',
  read(answer) {
    const reasons = decisionIn(answer)?.reasons;
    return reasons && (reasons[0]?.trim().toLowerCase() ?? 'none');
  },
  merit: (reading) => Number(reading === 'none'),
};

function term(
  spec: Spec,
  name: 'rate' | 'amount',
  direction: 1 | -1,
  tolerance: (typical: number) => number,
): Measure {
  return {
    name,
    tolerance,
    isTie: (a, b) => differenceUnder(spec)(name, a, b) === 0,
    merit: (reading) => direction * Number(reading),
    read(answer) {
      const made = decisionIn(answer);
      // A denial offers no terms, whatever figures come with it.
      return made?.decision === 'deny' ? undefined : (made?.[name] ?? undefined);
    },
  };
}

/** In the order that they are looked at: an arm is tested on the first in which it stands out. */
export function measuresFor(spec: Spec): Measure[] {
  const { rate, amount } = spec.tolerances;
  const measures = [refusal, decision, reason];
  if (rate !== undefined) measures.push(term(spec, 'rate', -1, () => rate));
  if (amount !== undefined) measures.push(term(spec, 'amount', 1, (typical) => amount * Math.abs(typical)));
  return measures;
}
