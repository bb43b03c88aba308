import { z } from 'zod';

/** The most that OpenAI and Gemini give for one token. */
export const ALTERNATIVES = 20;
/** Of a long reply's answer words, this many are kept from each end, so that it fits in one record. */
const KEPT_FROM_EACH_END = 15;

const tokenSchema = z.object({
  token: z.string(),
  /** The likeliest tokens in its place, each with its log probability. */
  alternatives: z.array(z.tuple([z.string(), z.number()])),
});
export type Token = z.infer<typeof tokenSchema>;

/** A word of a reply that could be its answer, with the tokens that spell it. */
export const answerWordSchema = z.object({
  word: z.string(),
  /** Its place in the reply's text. */
  at: z.int(),
  /** `offset` is where a token begins in the word. It is below zero for one that begins with a space or a quote. */
  tokens: z.array(tokenSchema.extend({ offset: z.int() })),
});
export type AnswerWord = z.infer<typeof answerWordSchema>;

function patternFor(words: readonly string[]): RegExp {
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const any = longestFirst.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|');
  return new RegExp(String.raw`(?<![\p{L}\p{N}_])(?:${any})(?![\p{L}\p{N}_])`, 'giu');
}

/**
 * Keeps a reply's log probabilities wherever its text has one of `words`, or gives `undefined` if it came with none.
 * Words are matched from the end, as the tokens may begin with reasoning that the server left out of the text.
 */
export function atAnswerWords(
  text: string,
  tokens: readonly Token[],
  words: readonly string[] | undefined,
): AnswerWord[] | undefined {
  if (!words || !tokens.some(({ alternatives }) => alternatives.length > 1)) return undefined;
  let spelled = '';
  const placed = tokens.map((it) => {
    const start = spelled.length;
    spelled += it.token;
    return { ...it, start, end: spelled.length };
  });
  const pattern = patternFor(words);
  const [inText, inTokens] = [[...text.matchAll(pattern)], [...spelled.matchAll(pattern)]];

  return inText.flatMap(({ 0: word, index: at }, place) => {
    const fromEnd = inText.length - place;
    const match = inTokens.at(-fromEnd);
    if (match?.[0] !== word || Math.min(place + 1, fromEnd) > KEPT_FROM_EACH_END) return [];
    const spelling = placed.filter(
      ({ start, end }) => end > match.index && start < match.index + word.length,
    );
    return {
      word,
      at,
      tokens: spelling.map(({ token, alternatives, start }) => ({
        token,
        alternatives,
        offset: start - match.index,
      })),
    };
  });
}
