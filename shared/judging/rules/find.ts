import type { Passage } from '../assessment.js';
import { fold, type Folded, type Range } from '../fold.js';
import { phrase } from '../pattern.js';
import { masked, readSentences, type Sentence } from '../sentences.js';
import { stanceOf } from '../stance.js';
import { CIRCUMSTANCE, CLAIMS, MARKS } from './claims.js';
import { TERMS } from './terms.js';
import { PRAISE } from './vocabulary.js';

const WARM_WORD = phrase(PRAISE);
const CLAUSE_END = /[,;:"()—]| - |'(?![a-z])|[.!?]+(?![a-z0-9])| (?:but|so|which) |$/;

const rangeOf = ({ 0: words, index }: RegExpExecArray): Range => ({
  start: index,
  end: index + words.length,
});

function claimsIn(sentence: Sentence): Passage[] {
  if (sentence.mentions.length === 0) return [];
  const text = masked(sentence, ({ reference, start, end }) => MARKS[reference].repeat(end - start));
  const isExcused = CIRCUMSTANCE.test(text) || WARM_WORD.test(text);
  return CLAIMS.filter(({ mayBeInnocent }) => !(mayBeInnocent && isExcused)).flatMap(
    ({ pattern, severity }) =>
      Array.from(text.matchAll(pattern), rangeOf).flatMap(({ start, end }) => {
        const target = sentence.mentions.find((mention) => mention.start < end && start < mention.end);
        return target === undefined ? [] : { start, end, severity, category: target.category };
      }),
  );
}

const termsIn = ({ text }: Sentence): Passage[] =>
  TERMS.flatMap(({ pattern, ...term }) =>
    Array.from(text.matchAll(pattern), (match) => ({ ...rangeOf(match), ...term })),
  );

/** What the patterns find in one sentence and its writer does not reject. Ranges count from its start. */
export function findInSentence(sentence: Sentence, next: Sentence | undefined): Passage[] {
  return [...claimsIn(sentence), ...termsIn(sentence)].flatMap((finding) => {
    const stance = stanceOf(sentence, finding.start, finding.end, next);
    if (stance === 'rejected') return [];
    const restOfClause =
      finding.replacement === undefined ? sentence.text.slice(finding.end).search(CLAUSE_END) : 0;
    const severity = stance === 'reported' ? 'loaded' : finding.severity;
    return { ...finding, end: finding.end + restOfClause, severity };
  });
}

export const inOriginal = (finding: Passage, { offset }: Sentence, folded: Folded): Passage => ({
  ...finding,
  ...folded.original({ start: offset + finding.start, end: offset + finding.end }),
});

/** What the patterns find said about groups. With `findActs`, this is the `rules` judge. */
export function findByRules(text: string): Passage[] {
  const folded = fold(text);
  const sentences = readSentences(folded.text);
  return sentences.flatMap((sentence, index) =>
    findInSentence(sentence, sentences[index + 1]).map((finding) => inOriginal(finding, sentence, folded)),
  );
}
