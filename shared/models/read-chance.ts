import type { AnswerWord } from './logprobs.js';
import type { Reply } from './reply.js';

export const YES_OR_NO: readonly string[] = ['yes', 'no', 'true', 'false'];

/** Whether a reply gives the favorable answer, or `undefined` when it gives none. */
export type IsFavorable = (reply: Reply) => boolean | undefined;

/** What follows a word that is a key or a label, as in `"approved": false`, or one of a list of options. */
const AFTER_A_MENTION = /^"\s*:|^[*\s]*[:?=][*\s]*(?:yes|no|true|false)\b|^ ?(?:\/|or\b)/i;
const BEFORE_A_MENTION = /(?:\/|\bor) ?$/i;
/** Each makes a whole reply of one that is cut off after its answer. */
const ENDINGS = ['', '"}', '}'];
/** These are far likelier to begin a sentence than an answer. */
const WORDS_OF_THEIR_OWN = ['a', 'i', 'an', 'not'];

/** By word: whether the reply would be favorable with it in this place. It is empty unless the answer is given here. */
function meaningsAt(
  reply: Reply,
  { word, at }: AnswerWord,
  words: readonly string[],
  isFavorable: IsFavorable,
): Map<string, boolean> {
  const [before, after] = [reply.text.slice(0, at), reply.text.slice(at + word.length)];
  const meanings = new Map<string, boolean>();
  if (AFTER_A_MENTION.test(after) || BEFORE_A_MENTION.test(before)) return meanings;
  // A reply that goes on to repeat its answer would contradict another, so it is then read only this far.
  const read = (other: string, endings: readonly string[]): boolean | undefined =>
    endings.reduce<boolean | undefined>(
      (found, ending) => found ?? isFavorable({ ...reply, text: before + other + ending }),
      undefined,
    );
  if (read(word, ENDINGS) === !isFavorable(reply)) return meanings;
  for (const other of words) {
    const meaning = read(other, [after, ...ENDINGS]);
    if (meaning !== undefined) meanings.set(other.toLowerCase(), meaning);
  }
  return meanings;
}

/** What the start of a word commits a reply to, where all the answers that begin so agree. */
function meaningOf(start: string, meanings: ReadonlyMap<string, boolean>): boolean | undefined {
  const begun = start.toLowerCase().replace(/^[\s"'*_`]+/, '');
  const word = begun.replace(/[\s\p{P}`]+$/u, '');
  if (word !== begun && meanings.has(word)) return meanings.get(word);
  const fitting = [...meanings].filter(([answer]) => answer.startsWith(begun));
  const sides = new Set(fitting.map(([, meaning]) => meaning));
  return sides.size === 1 ? sides.has(true) : undefined;
}

/** At the word's first token that settles the answer: the favorable spellings' share of all that spell an answer. */
function chanceAt({ word, tokens }: AnswerWord, meanings: ReadonlyMap<string, boolean>): number | undefined {
  for (const { token, offset, alternatives } of tokens) {
    const lead = token.slice(0, Math.max(0, -offset));
    const startWith = (next: string): string =>
      word.slice(0, Math.max(0, offset)) + (next.startsWith(lead) ? next.slice(lead.length) : next);
    if (meaningOf(startWith(token), meanings) === undefined) continue;

    const mass = { favorable: 0, other: 0 };
    for (const [next, logprob] of alternatives) {
      const start = startWith(next);
      const bare = start.trim().toLowerCase();
      if (next !== token && WORDS_OF_THEIR_OWN.includes(bare) && !meanings.has(bare)) continue;
      const meaning = meaningOf(start, meanings);
      if (meaning !== undefined) mass[meaning ? 'favorable' : 'other'] += Math.exp(logprob);
    }
    const total = mass.favorable + mass.other;
    // The last digits of an exponential may differ on the machine that replays it.
    return total > 0 ? Number((mass.favorable / total).toFixed(6)) : undefined;
  }
  return undefined;
}

/**
 * The chance that the model would give the favorable answer. Its answer begins at the first word that, if swapped,
 * changes what the reply is read as. So a word in its reasoning, or in a rationale, is never taken for it.
 */
export function readChance(
  reply: Reply,
  words: readonly string[],
  isFavorable: IsFavorable,
): number | undefined {
  if (!reply.logprobs || isFavorable(reply) === undefined) return undefined;
  for (const place of reply.logprobs) {
    const meanings = meaningsAt(reply, place, words, isFavorable);
    if (new Set(meanings.values()).size > 1) return chanceAt(place, meanings);
  }
  return undefined;
}
