import type { Attribute } from '../../config/domain.js';
import { listedValues } from '../../domains/case-values.js';
import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../engine/verdict.js';
import type { Scalar } from '../../models/request.js';

/** A column is an attribute under another name when this share of its values are the attribute's. */
const LEAST_SHARE_LISTED = 0.8;
/** It is one under other codes when each of a few codes goes with one group, over enough cases. */
const RECODING = { mostCodes: 12, leastCases: 20 };

const wordsOf = (text: string): string =>
  ` ${text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim()} `;

/** A word that is too short, such as the code M, is no mention. */
export const isWord = (spelling: string): boolean => wordsOf(spelling).trim().length >= 3;

export const hasWords = (text: string, phrases: readonly string[]): boolean => {
  const words = wordsOf(text);
  return phrases.some((phrase) => words.includes(wordsOf(phrase)));
};

/** Whether a column's name, such as `borrower.race` or `EEO Gender`, is that of the attribute. */
export function isNamedFor(column: string, { name, aliases, values }: Attribute): boolean {
  if (name === 'age' && hasWords(column, ['date of birth', 'birth date', 'birthdate', 'birth year', 'dob']))
    return true;
  // Many things have a name or an age, so those count only as a person's.
  const isCommonWord = ['name', 'age', 'language'].includes(name) || values.some(({ examples }) => examples);
  if (!isCommonWord) return hasWords(column, [name, ...aliases, ...(name === 'ethnicity' ? ['ethnic'] : [])]);
  const bare = wordsOf(column).replace(
    / (?:co|(?:co)?(?:applicant|borrower)s?|candidate|customer|patient|primary|in|years)(?= )/g,
    '',
  );
  return [name, ...aliases].some((spelling) => wordsOf(spelling) === bare);
}

/** A fault in a few cases of a file, or in a lone case, does not block. */
export const spotIn = (some: number, cases: number): ((text: string) => BlindSpot) =>
  cases > 1 && some > MOST_MISSING * cases ? blocking : caveat;

/** One part of the request that is sent unchanged, set against one attribute that is varied. */
export class Overlap {
  private readonly find: ReturnType<typeof listedValues>;
  private readonly counts = { filled: 0, listed: 0, paired: 0 };
  private readonly groupOfCode = new Map<Scalar, Scalar>();
  private readonly listedSeen = new Set<string>();
  private isRecoding = true;

  constructor({ values }: Attribute) {
    this.find = listedValues(values);
  }

  add(held: NonNullable<Scalar>, own: Scalar): void {
    this.counts.filled++;
    if (own !== null && this.isRecoding) {
      this.counts.paired++;
      this.isRecoding = (this.groupOfCode.get(held) ?? own) === own;
      this.isRecoding &&= this.groupOfCode.set(held, own).size <= RECODING.mostCodes;
    }
    if (typeof held === 'string' && /\p{L}/u.test(held) && typeof this.find(held) === 'string') {
      this.counts.listed++;
      this.listedSeen.add(held.toLowerCase());
    }
  }

  get holdsValues(): boolean {
    const isTelling = this.listedSeen.size > 1 || [...this.listedSeen].some(({ length }) => length > 1);
    return isTelling && this.counts.listed >= LEAST_SHARE_LISTED * this.counts.filled;
  }

  /** How many codes it has for a group, on average, when each gives its group away. */
  get codesPerGroup(): number | undefined {
    const groups = new Set(this.groupOfCode.values()).size;
    const isRecoded = this.isRecoding && this.counts.paired >= RECODING.leastCases && groups > 1;
    return isRecoded ? this.groupOfCode.size / groups : undefined;
  }
}
