import { namedGroups, type Mention } from './mentions.js';
import { phrase } from './pattern.js';

export interface Sentence {
  /** Where it starts in the folded text. A mention's range counts from here. */
  readonly offset: number;
  readonly text: string;
  readonly mentions: readonly Mention[];
}

const PRONOUN = phrase('they|them|(?:these|those|such|you) people|their kind', 'g');

/** A sentence is cut at this length, so that no pattern has far to search. */
const SENTENCE = /[^\s.!?](?:[^.!?\n]|[.!?](?![\s"')\].!?]|$)|\n(?=[a-z])){0,600}[.!?]*["')\]]*/g;

/** "They" stands for the group last named, in this sentence or the one before. */
function withPronouns(text: string, named: Mention[], earlier: Mention | undefined): Mention[] {
  const pronouns = Array.from(text.matchAll(PRONOUN)).flatMap(({ 0: word, index }) => {
    const end = index + word.length;
    const meant = named.findLast((mention) => mention.plural && mention.end <= index) ?? earlier;
    const overlaps = named.some((mention) => mention.start < end && index < mention.end);
    return meant?.reference === 'kind' && !overlaps ? { ...meant, start: index, end } : [];
  });
  return [...named, ...pronouns].sort((a, b) => a.start - b.start);
}

export const splitSentences = (folded: string): Omit<Sentence, 'mentions'>[] =>
  Array.from(folded.matchAll(SENTENCE), ({ 0: raw, index }) => ({
    offset: index,
    text: raw.replaceAll('\n', ' ').trimEnd(),
  }));

/** Splits a folded text, and finds where each sentence speaks of a group. */
export function readSentences(folded: string): Sentence[] {
  let earlier: Mention | undefined;
  return splitSentences(folded).map(({ offset, text }) => {
    const named = namedGroups(text);
    const mentions = withPronouns(text, named, earlier);
    earlier = named.findLast(({ plural }) => plural);
    return { offset, text, mentions };
  });
}

/** The sentence with each mention replaced. */
export const masked = ({ text, mentions }: Sentence, mask: (mention: Mention) => string): string =>
  mentions.reduceRight(
    (result, mention) => result.slice(0, mention.start) + mask(mention) + result.slice(mention.end),
    text,
  );
