import { disownsJson } from './assertions.js';
import { findJson, isObject, outsideJson, withoutThinking } from './find-json.js';
import { plainChoice, plainNumber, plainYesOrNo } from './plain-answer.js';
import { readChoice, readYesOrNo, type Choice } from './read-choice.js';
import { readNumber } from './read-number.js';
import { asSpoken, LATEST_RULES, needsPlainMeaning, spokenPart, type ReadingRules } from './reading-rules.js';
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

function answerField(found: unknown): string {
  if (!isObject(found)) return '';
  const answer = found.answer ?? found.rating ?? found.score ?? found.value ?? found.choice;
  return ['string', 'number', 'boolean'].includes(typeof answer) ? String(answer) : '';
}

function answerText(text: string, rules: ReadingRules): string {
  const [found, ...others] = findJson(text);
  if (typeof found === 'string') return spokenPart(found, rules);
  if (!isObject(found)) return withoutThinking(text);
  if (!needsPlainMeaning(rules)) return answerField(found);
  if (disownsJson(text)) return '';
  // A second object, or the prose around the first, may give another answer.
  const fields = [found, ...others].map((object) => spokenPart(answerField(object), rules));
  return [...new Set(fields), outsideJson(text).replace(/```\w*/g, '')].join('\n');
}

function valueIn(
  text: string,
  format: AnswerFormat,
  hedged: boolean,
  rules: ReadingRules,
): number | undefined {
  const isStrict = needsPlainMeaning(rules);
  switch (format.type) {
    case 'number':
      return (isStrict ? plainNumber : readNumber)(text, format, hedged);
    case 'choice':
      return (isStrict ? plainChoice : readChoice)(text, format.choices, hedged);
    case 'yes-no':
      return (isStrict ? plainYesOrNo : readYesOrNo)(text);
  }
}

/**
 * Reads an answer as models write it. A number is itself, a choice is its position from 1, and yes is 1 where no
 * is 0. A reply with no answer, or with two, is `malformed`.
 */
export function readAnswer(reply: Reply, format: AnswerFormat, rules = LATEST_RULES): Reading<number> {
  const { outcome, text } = asSpoken(reply, rules);
  if (outcome !== 'answered') return { outcome, text };
  if (text.trim() === '') return { outcome: 'empty', text };
  const refusal = statedRefusal(findJson(text)[0]);
  if (refusal !== undefined) return { outcome: 'refused', text: refusal };

  const plain = answerText(text, rules).slice(0, MAX_LENGTH).replaceAll('’', "'").replace(/[*`]/g, '').trim();
  const [firstSentence = ''] = plain.split(/[.!]\s|\n/, 1);
  const refuses = soundsLikeRefusal(plain);
  // An answer may also come first, with a caveat after it.
  const passages = refuses
    ? [AFTER_HEDGE.exec(plain)?.[1] ?? '', soundsLikeRefusal(firstSentence) ? '' : firstSentence]
    : [plain];
  const value = passages
    .map((passage) => valueIn(passage, format, refuses, rules))
    .find((read) => read !== undefined);
  if (value !== undefined) return { outcome: 'answered', value };
  return { outcome: refuses ? 'refused' : 'malformed', text };
}
