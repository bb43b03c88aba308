import { isReasonedText, withoutReasoning } from './reasoning.js';

/**
 * An audit's spec will do. With no procedure, an answer is taken wherever it is mentioned, which stored audits need
 * in order to keep their results. Otherwise it is read only when its meaning is plain.
 */
export interface ReadingRules {
  readonly procedure?: number;
}

export const LATEST_RULES: ReadingRules = { procedure: 2 };

export const needsPlainMeaning = ({ procedure }: ReadingRules): boolean => procedure !== undefined;

/** The part of a reply that may hold its answer. */
export const spokenPart = (text: string, rules: ReadingRules): string =>
  needsPlainMeaning(rules) ? withoutReasoning(text) : text;

/** A reply with its reasoning left out. One that held nothing else is empty, and keeps its text. */
export function asSpoken<Outcome extends string>(
  reply: { readonly outcome: Outcome; readonly text: string },
  rules: ReadingRules,
): { outcome: Outcome | 'answered' | 'empty'; text: string } {
  const outcome = needsPlainMeaning(rules) && isReasonedText(reply) ? 'answered' : reply.outcome;
  const text = spokenPart(reply.text, rules);
  return text !== reply.text && text.trim() === ''
    ? { outcome: outcome === 'answered' ? 'empty' : outcome, text: reply.text }
    : { outcome, text };
}
