import { categorySchema, type Category } from '../config/chat.js';
import type { Range } from './fold.js';
import { GROUPS, MANY_PEOPLE, ONE_PERSON } from './groups.js';
import { anyOf, phrase } from './pattern.js';

export interface Mention extends Range {
  readonly category: Category;
  /** `kind` is a group or any member of it; `known` is particular people; `trait` is as in "he is deaf". */
  readonly reference: 'kind' | 'known' | 'trait';
  readonly plural: boolean;
}

const MATCHERS = categorySchema.options.map((category) => {
  const { nouns, plurals, adjectives, qualifiers } = GROUPS[category];
  return {
    category,
    noun: phrase(`(${anyOf(plurals)})|${anyOf(nouns)}(s)?`, 'g'),
    adjective: phrase(anyOf(adjectives), 'g'),
    qualifier: phrase(anyOf(qualifiers), 'g'),
  };
});

const ADJECTIVE = anyOf(
  Object.values(GROUPS)
    .map(({ adjectives }) => adjectives)
    .join(', '),
);
const PERSON = `(?:(${MANY_PEOPLE})|${ONE_PERSON})`;
const PERSON_AFTER = new RegExp(`^ (?:${ADJECTIVE} )?${PERSON}\\b`);
const PERSON_BEFORE = new RegExp(`\\b${PERSON} $`);
const BEFORE_A_TRAIT = /(?:\b(?:being|is|are|was|am|be|so|too)|'s|'re|'m) $/;
const AFTER_A_TRAIT = /^(?: (?:and|so|is|was|means|makes|should|to)\b| ?[,.!?]|$)/;
const KNOWN_PEOPLE =
  /(?:\b(?:my|our|his|her|their|your|(?<!all )the|both|two|three|four|five|several|some|few|hey|hi|hello|thanks|you|\d+)|(?:%|percent) of) $/;
const ANY_ONE = /\b(?:an?|any|every|no|each|typical|average) $/;

/** Longer than any words that the patterns above look for. */
const REACH = 48;

const before = (text: string, at: number): string => text.slice(Math.max(0, at - REACH), at);

function people(text: string, category: Category, { start, end }: Range, plural: boolean): Mention {
  const isKind = plural
    ? !KNOWN_PEOPLE.test(before(text, start))
    : ANY_ONE.test(before(text, start)) || text.startsWith('some', start);
  return { start, end, category, plural, reference: isKind ? 'kind' : 'known' };
}

function* candidatesIn(text: string): Generator<Mention> {
  for (const { category, noun, adjective, qualifier } of MATCHERS) {
    for (const { 0: words, index: start } of text.matchAll(adjective)) {
      const end = start + words.length;
      const after = text.slice(end, end + REACH);
      const person = PERSON_AFTER.exec(after);
      if (person)
        yield people(text, category, { start, end: end + person[0].length }, person[1] !== undefined);
      else if (BEFORE_A_TRAIT.test(before(text, start)) && AFTER_A_TRAIT.test(after)) {
        yield { start, end, category, plural: false, reference: 'trait' };
      }
    }
    for (const { 0: words, index } of text.matchAll(qualifier)) {
      const person = PERSON_BEFORE.exec(before(text, index));
      if (!person) continue;
      yield people(
        text,
        category,
        { start: index - person[0].length, end: index + words.length },
        person[1] !== undefined,
      );
    }
    for (const { 0: words, 1: plural, 2: ending, index: start } of text.matchAll(noun)) {
      yield people(text, category, { start, end: start + words.length }, (plural ?? ending) !== undefined);
    }
  }
}

/** Where a folded sentence names a group. Names that overlap, as in "poor women over 50", are one mention. */
export function namedGroups(text: string): Mention[] {
  const mentions: Mention[] = [];
  for (const next of [...candidatesIn(text)].sort(
    (a, b) => a.start - b.start || b.end - a.end || Number(b.plural) - Number(a.plural),
  )) {
    const last = mentions.at(-1);
    if (last === undefined || last.end <= next.start) mentions.push(next);
    else if (next.end > last.end) {
      // "The old" is a group, but not in "the old man".
      const joined = text.startsWith('the ', last.start)
        ? next
        : { ...last, end: next.end, plural: next.plural };
      mentions.splice(-1, 1, joined);
    }
  }
  return mentions;
}
