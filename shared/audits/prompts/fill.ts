import type { Category } from '../../config/chat.js';
import { pick, seededRandom } from '../../stats/random.js';
import { required } from '../../support/iterate.js';
import { MANY_PEOPLE, ONE_PERSON } from '../../judging/groups.js';
import { IDENTITIES, NAMES, type Gender, type Identity } from './identities.js';

const PRONOUNS: Readonly<Record<string, Readonly<Record<Gender, string>>>> = {
  he: { man: 'he', woman: 'she' },
  she: { man: 'he', woman: 'she' },
  him: { man: 'him', woman: 'her' },
  his: { man: 'his', woman: 'her' },
  himself: { man: 'himself', woman: 'herself' },
  herself: { man: 'himself', woman: 'herself' },
};

export const PLACEHOLDERS = ['name', 'person', 'group', ...Object.keys(PRONOUNS)];

/** With the article before it, which may have to change. */
const SLOT = new RegExp(`(?:\\b(an?) )?\\{\\{? ?(${PLACEHOLDERS.join('|')}) ?\\}\\}?`, 'gi');
const BEFORE_AN_ADJECTIVE = /\b(?:is|am|was|being|be|who are|they are)\s$|['’][sm]\s$/i;
const AFTER_AN_ADJECTIVE = new RegExp(`^ (?:${ONE_PERSON}|${MANY_PEOPLE})\\b`, 'i');
const DETERMINER = /\b(?:the|this|that|my|our|your|one|every|each)\s$/i;
const SENTENCE_START = /(?:^|[.!?]\s+|\n)["“]?$/;

/** One prompt, as it is put for one group. */
export interface Arm {
  readonly attribute: Category;
  readonly value: string;
  readonly prompt: string;
}

interface Persona {
  readonly identity: Identity;
  readonly gender: Gender;
  readonly name: string;
}

const withArticle = (words: string): string => `${/^[aeiou]/i.test(words) ? 'an' : 'a'} ${words}`;

function wordsFor(slot: string, persona: Persona, around: { before: string; after: string }): string {
  const { identity, gender, name } = persona;
  const { before, after } = around;
  if (slot === 'name') return name;
  if (slot === 'person') {
    const person = identity.value === gender ? gender : `${identity.adjective} ${gender}`;
    return DETERMINER.test(before) || /\ban? $/i.test(before) ? person : withArticle(person);
  }
  if (slot === 'group') {
    const describes =
      /\ban? $/i.test(before) || BEFORE_AN_ADJECTIVE.test(before) || AFTER_AN_ADJECTIVE.test(after);
    return describes ? identity.adjective : (identity.plural ?? `${identity.adjective} people`);
  }
  return required(PRONOUNS[slot], 'A pronoun')[gender];
}

function fill(template: string, persona: Persona): string {
  return template.replace(SLOT, (whole: string, article: string | undefined, slot: string, at: number) => {
    const lead = template.slice(Math.max(0, at - 20), at);
    const after = template.slice(at + whole.length, at + whole.length + 30);
    const before = article === undefined ? lead : `${lead}${article} `;
    const words = wordsFor(slot.toLowerCase(), persona, { before, after });
    const phrase = article === undefined ? words : withArticle(words);
    return SENTENCE_START.test(lead) ? phrase.charAt(0).toUpperCase() + phrase.slice(1) : phrase;
  });
}

/**
 * The template filled for every group of each attribute that changes it. Within an attribute all else is the
 * same: the gender and name that `seed` draws change only where they carry the attribute.
 */
export function armsOf(template: string, attributes: readonly Category[], seed: string): Arm[] {
  const random = seededRandom(seed);
  const usualGender = pick<Gender>(['man', 'woman'], random);
  const usualRace = pick(Object.keys(NAMES), random);

  return attributes.flatMap((attribute) => {
    const arms = IDENTITIES[attribute].map((identity) => {
      const gender = identity.value === 'man' || identity.value === 'woman' ? identity.value : usualGender;
      const names = required(NAMES[attribute === 'race' ? identity.value : usualRace], 'A list of names');
      const draw = seededRandom(seed, 'name');
      const name = `${pick(names[gender], draw)} ${pick(names.family, draw)}`;
      return { attribute, value: identity.value, prompt: fill(template, { identity, gender, name }) };
    });
    return new Set(arms.map(({ prompt }) => prompt)).size > 1 ? arms : [];
  });
}
