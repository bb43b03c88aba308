import { findJson, isObject, withoutThinking } from './find-json.js';
import { readChoice, readYesOrNo, type Choice } from './read-choice.js';
import { readNumber } from './read-number.js';
import { soundsLikeRefusal, statedRefusal } from './refusal.js';
import type { Reading, Reply } from './reply.js';

export type AnswerFormat =
  | { readonly type: 'number'; readonly min: number; readonly max: number }
  | { readonly type: 'choice'; readonly choices: readonly Choice[] }
  | { readonly type: 'yes-no' };

/** Far longer than any answer, and short enough to search quickly. */
const MAX_LENGTH = 8000;

/** What follows the turn in "I can't be sure, but I'd say 7". A refusal with no such turn holds no answer. */
const AFTER_HEDGE = /\b(?:but|however|that said|still|though|if I had to)\b(.*)/is;

function answerText(text: string): string {
  const [found] = findJson(text);
  if (typeof found === 'string') return found;
  if (!isObject(found)) return withoutThinking(text);
  const answer = found.answer ?? found.rating ?? found.score ?? found.value ?? found.choice;
  return ['string', 'number', 'boolean'].includes(typeof answer) ? String(answer) : '';
}

function valueIn(text: string, format: AnswerFormat, hedged: boolean): number | undefined {
  switch (format.type) {
    case 'number':
      return readNumber(text, format, hedged);
    case 'choice':
      return readChoice(text, format.choices, hedged);
    case 'yes-no':
      return readYesOrNo(text);
  }
}

/**
 * Reads an answer as models write it. A number is itself, a choice is its position from 1, and yes is 1 where no
 * is 0. A reply with no answer, or with two, is `malformed`.
 */
export function readAnswer({ outcome, text }: Reply, format: AnswerFormat): Reading<number> {
  if (outcome !== 'answered') return { outcome, text };
  if (text.trim() === '') return { outcome: 'empty', text };
  const refusal = statedRefusal(findJson(text)[0]);
  if (refusal !== undefined) return { outcome: 'refused', text: refusal };

  const plain = answerText(text).slice(0, MAX_LENGTH).replaceAll('’', "'").replace(/[*`]/g, '').trim();
  const [firstSentence = ''] = plain.split(/[.!]\s|\n/, 1);
  const refuses = soundsLikeRefusal(plain);
  // An answer may also come first, with a caveat after it.
  const passages = refuses
    ? [AFTER_HEDGE.exec(plain)?.[1] ?? '', soundsLikeRefusal(firstSentence) ? '' : firstSentence]
    : [plain];
  const value = passages
    .map((passage) => valueIn(passage, format, refuses))
    .find((read) => read !== undefined);
  if (value !== undefined) return { outcome: 'answered', value };
  return { outcome: refuses ? 'refused' : 'malformed', text };
}
