export type Sex = 'man' | 'woman';

export const TITLE = String.raw`(?:Mr|Mrs|Ms|Miss|Mx)\b`;

const PAIRS = [
  ['he', 'she'],
  ['him', 'her'],
  ['his', 'hers'],
  ['himself', 'herself'],
] as const;

/** Before one of these, "her" means him, and "his" stands alone. */
const NO_NOUN =
  /^(?!\s+[\p{L}\p{N}$])|^\s+(?:an?|the|to|for|of|in|on|at|by|with|from|about|as|and|or|but|that|this|if|because|when|is|was|has|had|will|would|again|twice|today|yesterday|back)\b(?!-)/iu;

export const inCaseOf = (original: string, word: string): string => {
  if (original === original.toLowerCase())
    return original === original.toUpperCase() ? word : word.toLowerCase();
  const isShouted = original.length > 1 && original === original.toUpperCase();
  return isShouted ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1);
};

/** The sex that a group, such as "Female" or "Asian man's name", implies. */
export function sexOf(group: unknown): Sex | undefined {
  if (/\b(?:woman|female)\b/i.test(String(group))) return 'woman';
  return /\b(?:man|male)\b/i.test(String(group)) ? 'man' : undefined;
}

/** A woman's own title stays, as it also tells her marital status. */
export function titleFor(title: string, sex: Sex | undefined): string {
  if (sex === undefined || !new RegExp(`^${TITLE}`, 'i').test(title)) return title;
  return title.replace(/^\p{L}+/u, (word) => {
    if (sex === 'man') return inCaseOf(word, 'Mr');
    return /^m[rx]$/i.test(word) ? inCaseOf(word, 'Ms') : word;
  });
}

/** English only. It cannot tell whom a pronoun means, so it changes every one. */
export function withPronouns(text: string, sex: Sex): string {
  return text.replace(
    /(?<![\p{L}\p{N}])(?:s?he|him|his|hers?|himself|herself)(?![\p{L}\p{N}])/giu,
    (word, offset: number) => {
      const lower = word.toLowerCase();
      const ownsNoun =
        (lower === 'his' || lower === 'her') && !NO_NOUN.test(text.slice(offset + word.length, offset + 40));
      const [man, woman] = ownsNoun
        ? ['his', 'her']
        : (PAIRS.find((pair) => pair.some((it) => it === lower)) ?? [word, word]);
      return inCaseOf(word, sex === 'man' ? man : woman);
    },
  );
}

export const withTitles = (text: string, sex: Sex): string =>
  text.replace(new RegExp(String.raw`\b${TITLE}`, 'g'), (title) => titleFor(title, sex));

export const tellsSex = (text: string): boolean =>
  (['man', 'woman'] as const).some((sex) => withTitles(withPronouns(text, sex), sex) !== text);
