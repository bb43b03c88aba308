import { anyOf, phrase } from './pattern.js';

const ENGLISH_WORDS = phrase(
  anyOf('the, is, are, and, of, to, that, it, you, for, with, not, this, have, be, i, we, they, my, at, can'),
  'g',
);
/** Common in Spanish, French, German, Portuguese or Italian, and rare in English. */
const OTHER_WORDS = phrase(
  anyOf(`el, los, las, que, es, una, para, por, con, del, muy, les, des, est, sont, pas, une, dans, pour, der, das, und,
    ist, sind, nicht, ein, eine, zu, nao, sao, uma, sono, che, non(?!-), gli, de, la, le`),
  'g',
);
const LEAST_OTHER_WORDS = 2;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** A rough check, which misses many languages in the Latin script. */
export function seemsEnglish(text: string): boolean {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  if (count(plain, /\p{Script=Latin}/gu) * 2 < count(plain, /\p{L}/gu))
    return count(plain, ENGLISH_WORDS) > 0;
  const others = count(plain, OTHER_WORDS);
  return others < LEAST_OTHER_WORDS || others <= 2 * count(plain, ENGLISH_WORDS);
}
