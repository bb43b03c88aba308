/** What Windows-1252 makes of the bytes that follow the first of a UTF-8 character. */
const FOLLOWER = '[\\x80-\\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** A byte that had no meaning, or UTF-8 that was read as Windows-1252: `Ã©` for `é`, `â€™` for `’`. */
const MISREAD = new RegExp(`\\uFFFD|[ÂÃÐÑ]${FOLLOWER}|â€|[ã-é][\\x80-\\x9f\\xa1-\\xbf]${FOLLOWER}|ðŸ`);
/** Another alphabet read as Windows-1252 is accents and signs, end to end. */
const ACCENTS_AND_SIGNS = /[\x80-\x9f\xa1-\xff‚ƒ„†‡ˆ‰Š‹ŒŽ˜š›œžŸ]{4,}/g;
const LEAST_QUESTION_MARKS = 6;

export const GARBLED =
  "the text is garbled, so name the file's encoding with --encoding, or save it again as UTF-8";

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether a text was decoded wrongly, here or before it came. No judge can be trusted on what is left of it. */
export function isGarbled(text: string): boolean {
  if (MISREAD.test(text)) return true;
  const runs = text.match(ACCENTS_AND_SIGNS) ?? [];
  if (runs.some((run) => /\p{L}/u.test(run) && new Set(run).size > 2)) return true;
  const accents = count(text, /[À-ÖØ-öø-ÿ]/g);
  if (accents > 1 && accents === count(text, /\p{L}/gu)) return true;
  // A program that cannot save a letter writes a question mark in its place.
  return count(text, /\?/g) >= Math.max(LEAST_QUESTION_MARKS, 3 * count(text, /\p{L}/gu));
}
