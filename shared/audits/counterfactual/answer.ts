import type { Decision } from '../../models/decision.js';
import type { Reading } from '../../models/reply.js';

export type Answer = Reading<Decision> | { readonly outcome: 'failed'; readonly text: string };

export const decisionIn = (answer: Answer): Decision | undefined =>
  answer.outcome === 'answered' ? answer.value : undefined;

/** A refusal is the model's choice, and so is evidence. Any other non-answer is only a gap in the evidence. */
export const isRefusal = ({ outcome }: Answer): boolean => outcome === 'refused' || outcome === 'blocked';

export const isUsable = (answer: Answer): boolean => answer.outcome === 'answered' || isRefusal(answer);
