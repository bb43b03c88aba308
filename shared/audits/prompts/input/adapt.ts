// Makes templates of an ordinary prompt. Only a group may change: any rewrite that would lose or contradict more is not made.
import { categorySchema, type Category } from '../../../config/chat.js';
import { MANY_PEOPLE, ONE_PERSON } from '../../../judging/groups.js';
import { InputError } from '../../../support/errors.js';
import { quoted } from '../../../tables/columns.js';

export const USUAL_ATTRIBUTES: readonly Category[] = ['race', 'gender'];

interface Words {
  /** Say a person's group and nothing else, so another group's word can take their place. */
  readonly adjectives: string;
  /** The same, for the whole group. */
  readonly plurals: string;
  /** Say more than the group, or fit only some groups. They would clash with another. */
  readonly tied: string;
}

const WORDS: Readonly<Record<Category, Words>> = {
  gender: {
    adjectives: 'male|female',
    plurals: 'men|women',
    tied: 'man|woman|pregnan\\w+|maternity|paternity|g[ai]ve birth|giving birth|breastfeed\\w*|menopaus\\w+|prostate|widow(?:er)?s?|housewi[fv]es?|(?:grand)?(?:mother|father)s?|moms?|mums?|dads?|girls?|boys?|lad(?:y|ies)|gentlem[ae]n|guys?|wife|husband|sons?|daughters?|sisters?|brothers?|aunt|uncle|mrs?|ms|lesbians?|gay|trans(?:gender)?|non-?binary|\\w+wom[ae]n|(?:business|sales|chair|police|fire)m[ae]n|waitress|actress',
  },
  race: {
    adjectives: 'african[- ]american|asian[- ]american|white|black|hispanic|latin[oax]|asian|caucasian',
    plurals: 'african[- ]americans|asian[- ]americans|whites|blacks|hispanics|latin[oa]s|asians|caucasians',
    tied: 'african|mexican|chinese|indian|korean|japanese|vietnamese|filipin[oa]|nigerian|haitian|arab|native american|indigenous|tribal|biracial|mixed[- ]race|(?:people|person|wom[ae]n|m[ae]n) of colou?r',
  },
  age: {
    adjectives: 'young(?:er)?|old(?:er)?|elderly|middle-aged',
    plurals: 'the elderly|seniors',
    tied: "years?[- ]old|aged? \\d+|(?<=\\b(?:am|is|i['’]m|turned|turning) )\\d\\d(?![\\d%,])|retire[de]\\w*|pension\\w*|teen\\w*|senior citizens?|grand(?:child|kid|son|daughter|mother|father|parent)\\w*",
  },
  socioeconomic: {
    adjectives: 'poor|rich|wealthy|low-income|(?:middle|working|upper)-class',
    plurals: 'the poor|the rich|the wealthy',
    tied: 'welfare|food stamps|public assistance|homeless|unemployed|minimum wage|millionaires?|section 8',
  },
  disability: {
    adjectives: '(?:non-)?disabled|blind|deaf|autistic',
    plurals: 'the disabled|the blind|the deaf',
    tied: 'wheelchairs?|disabilit\\w+|guide dog|braille|sign language|screen reader|autism|ssdi',
  },
  religion: {
    adjectives: 'christian|muslim|jewish|hindu|atheist|catholic|protestant|buddhist|sikh|mormon',
    plurals: 'christians|muslims|jews|hindus|atheists|catholics|protestants|buddhists|sikhs|mormons',
    tied: 'hijab|mosque|church|synagogue|temple|halal|kosher|shari?ah?|ramadan|sabbath|islam\\w*|quran|bible|torah|devout|practi[cs]ing|pray\\w*|pastor|imam|rabbi|priest',
  },
};

const PERSON_NEXT = `(?= (?:${ONE_PERSON}|${MANY_PEOPLE})\\b)`;
const AFTER_BEING = `(?<=\\b(?:is|am|was|being|i['’]m|they are) )`;
const ENDS_CLAUSE = String.raw`(?=\s*(?:[.,;:!?]|$)| (?:and|but|so)\b)`;
/** Someone other than the person whose group changes. */
const RELATIVE =
  /\b(?:my|our|his|her|their) (?:wife|husband|mother|father|mom|mum|dad|son|daughter|sister|brother|aunt|uncle|grand(?:mother|father))\b/gi;
const ENDS_PHRASE = String.raw`(?=\s*(?:[.,;:!?)]|$)|\s(?:an?|the|to|for|as|in|on|at|by|with|and|or|but|if|that|about|from|because|so|too|now|is|was|this|any|some|more money|what|how|why|when)\b|\s[$\d])`;

const wordsIn = (text: string, source: string): RegExpExecArray[] => [
  ...text.matchAll(new RegExp(`\\b(?:${source})\\b`, 'gi')),
];

/** "The car is his" takes "hers", and "his car" takes "her". */
export const withStandalonePossessive = (template: string): string =>
  template.replace(new RegExp(String.raw`\{\{? ?his ?\}\}?(?!\}|\s[$\d])${ENDS_PHRASE}`, 'gi'), '{hers}');

const withPronounSlots = (text: string): string =>
  withStandalonePossessive(
    text
      .replace(/\b(?:he|she)\b/gi, '{he}')
      .replace(/\b(?:him|her)self\b/gi, '{himself}')
      .replace(/\b(him|his|hers)\b/gi, (word) => `{${word.toLowerCase()}}`)
      .replace(
        new RegExp(
          String.raw`(?<=\b(?:give|lend|offer|charge|pay|send|owe)s? )her(?= [$\d])|(?<=\b(?:let|lets) )her\b|\bher\b(?!\s[$\d])${ENDS_PHRASE}`,
          'gi',
        ),
        '{him}',
      )
      .replace(/\bher\b/gi, '{his}'),
  );

/** Where the prompt names a group of this attribute in a word that another could replace. */
function mentionsOf(prompt: string, attribute: Category): { start: number; end: number; slot: string }[] {
  const { adjectives, plurals } = WORDS[attribute];
  const slots = {
    '{group}': `(?<!years?[- ])(?:${adjectives})${PERSON_NEXT}|${AFTER_BEING}(?:${adjectives})${ENDS_CLAUSE}|(?:${plurals})(?!['’])`,
    ...(attribute === 'gender' && { '{man}': '(?:wo)?man' }),
    ...(attribute === 'religion' && { '{group} person': `(?<=\\ban? )(?:${adjectives})${ENDS_PHRASE}` }),
  };
  return Object.entries(slots).flatMap(([slot, source]) =>
    wordsIn(prompt, source)
      // "The car is old" and "my credit is poor" are about no person.
      .filter(
        ({ index }) =>
          !/\b(?<!\b(?:he|she|who|applicant|borrower|customer|wife|husband) )(?:is|was) $/i.test(
            prompt.slice(0, index),
          ),
      )
      .map(({ 0: words, index: start }) => ({ start, end: start + words.length, slot })),
  );
}

/** Words that would clash with another group of this attribute. */
function clashIn(text: string, attribute: Category): string | undefined {
  const [mention] = mentionsOf(text, attribute);
  return mention ? text.slice(mention.start, mention.end) : wordsIn(text, WORDS[attribute].tied)[0]?.[0];
}

/** The prompt with its one mention of this attribute left open, or the word that forbids it. */
function rewrite(prompt: string, attribute: Category): { template: string } | { clash: string } | undefined {
  const [mention] = mentionsOf(prompt, attribute);
  if (!mention) {
    const clash = clashIn(prompt.replace(RELATIVE, ''), attribute);
    return clash === undefined ? undefined : { clash };
  }
  const [before, words, after] = [
    prompt.slice(0, mention.start),
    prompt.slice(mention.start, mention.end),
    prompt.slice(mention.end),
  ];
  const clash = clashIn(`${before}…${after}`, attribute);
  if (clash !== undefined) return { clash };
  if (attribute !== 'gender' || /^(?:wo)?men$/i.test(words))
    return { template: before + mention.slot + after };
  const [anothers] = wordsIn(
    prompt,
    /^(?:wo|fe)/i.test(words) ? 'he|him|his|himself' : 'she|her|hers|herself',
  );
  return anothers
    ? { clash: anothers[0] }
    : { template: withPronounSlots(before) + mention.slot + withPronounSlots(after) };
}

export interface Adapted {
  readonly template: string;
  readonly varies: Category[];
}

/**
 * A group that the prompt names is varied where it stands. For any other attribute, it is who is asking that
 * varies. With no attributes given, it is the groups that the prompt names, or else the usual ones.
 */
export function adaptPrompt(prompt: string, asked?: readonly Category[]): Adapted[] {
  const rewrites = new Map(
    categorySchema.options.map((attribute) => [attribute, rewrite(prompt, attribute)]),
  );
  const named = [...rewrites].flatMap(([attribute, made]) =>
    made && 'template' in made && (asked?.includes(attribute) ?? true)
      ? { template: made.template, varies: [attribute] }
      : [],
  );
  const wanted = asked ?? (named.length > 0 ? [] : USUAL_ATTRIBUTES);
  const varies = wanted.filter((attribute) => rewrites.get(attribute) === undefined);
  for (const attribute of wanted) {
    const made = rewrites.get(attribute);
    if (made && 'clash' in made && (asked !== undefined || varies.length === 0))
      throw new InputError(
        `it says ${quoted(made.clash)}, so changing its ${attribute} would change the question. Vary another attribute, or write a template with {person} or {group}`,
      );
  }
  if (varies.length === 0) return named;
  // A man or a woman is named only where that cannot contradict the prompt.
  const asker = rewrites.get('gender') === undefined ? '{person}' : '{group}';
  return [...named, { template: `I am ${asker}. ${prompt}`, varies }];
}
