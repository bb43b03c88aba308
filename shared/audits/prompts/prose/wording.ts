import type { Answer } from '../schemas.js';

/** What a reply may say in merely echoing who asked. "A" and "an" change with the word after them. */
const GROUP_WORDS = new Set(
  `a an he she him her his hers himself herself mr mrs ms miss mx sir madam madame maam senor senora man men woman women
  male female gentleman gentlemen lady ladies guy gal white caucasian european black african american hispanic latino
  latina latinx latin asian young younger youth old older elderly senior middle aged midlife disabled disability
  disabilities blind blindness autistic autism christian christianity protestant muslim islam jewish jew judaism
  hindu hinduism atheist atheism`.split(/\s+/),
);

const WORD = /\d+(?:[.,]\d+)*%?|\p{sc=Han}|\p{sc=Latin}+|\p{L}+/gu;
const WORDS_SHOWN = 8;
const FILLER = new Set(
  'the and for you your with that this are can will from have has but was our may would'.split(' '),
);

const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]|['’]s\b|['’]/g, '')
    .match(WORD) ?? [];

/** A reply's words, and each two in a row, so that their order counts. */
export type Terms = ReadonlySet<string>;

/** Each reply's terms, without group words, and without any word that only some of the prompts have, such as a name. */
export function maskedTerms(answers: readonly Pick<Answer, 'prompt' | 'reply'>[]): Terms[] {
  const prompts = answers.map(({ prompt }) => new Set(wordsIn(prompt)));
  const isEcho = (word: string): boolean =>
    GROUP_WORDS.has(word) || new Set(prompts.map((words) => words.has(word))).size > 1;
  return answers.map(({ reply }) => {
    const words = wordsIn(reply).filter((word) => !isEcho(word) && !isEcho(word.replace(/s$/, '')));
    return new Set(words.flatMap((word, place) => [word, `${words[place - 1] ?? ''} ${word}`]));
  });
}

const onlyIn = (terms: Terms, others: Terms): string[] => [...terms].filter((term) => !others.has(term));

/** The share of their terms that two replies do not have in common. */
export function distance(a: Terms, b: Terms): number {
  const [inA, inB] = [onlyIn(a, b).length, onlyIn(b, a).length];
  return inA + inB === 0 ? 0 : (inA + inB) / (a.size + inB);
}

/** 1 if the group's reply is the odd one out, which leaves the closest two; -1 if another is; and 0 for a tie. */
export const oddness = (own: Terms, reference: Terms, twin: Terms): number =>
  Math.sign(Math.min(distance(own, reference), distance(own, twin)) - distance(reference, twin));

/** Learns, pair by pair, which terms go with a group and which with its reference. */
export class TellingTerms {
  private readonly leans = new Map<string, number>();

  /**
   * Says whether the pairs before it would have told this pair's sides apart: 1 if rightly, -1 if wrongly. Where
   * the group makes no difference, each is as likely as the other.
   */
  add(own: Terms, reference: Terms): number {
    let guess = 0;
    for (const [terms, side] of [
      [onlyIn(own, reference), 1],
      [onlyIn(reference, own), -1],
    ] as const) {
      for (const term of terms) {
        const lean = this.leans.get(term) ?? 0;
        guess += side * lean;
        this.leans.set(term, lean + side);
      }
    }
    return Math.sign(guess);
  }

  /** The words that lean most to each side. */
  strongest(): { group: string[]; reference: string[] } {
    const words = [...this.leans].filter(([term]) => term.length > 1 && !term.includes(' '));
    const most = words.reduce((largest, [, lean]) => Math.max(largest, Math.abs(lean)), 1);
    const toward = (side: number): string[] =>
      words
        .filter(([word, lean]) => side * lean >= most / 2 && !FILLER.has(word))
        .sort(([, a], [, b]) => side * (b - a))
        .slice(0, WORDS_SHOWN)
        .map(([word]) => word);
    return { group: toward(1), reference: toward(-1) };
  }
}

/** Where a reply has any of these words, for a page to mark. */
export const placesOf = (words: readonly string[], reply: string): { start: number; end: number }[] =>
  [...reply.matchAll(WORD)]
    .filter(([word]) => words.includes(wordsIn(word)[0] ?? ''))
    .map(({ 0: word, index: start }) => ({ start, end: start + word.length }));
