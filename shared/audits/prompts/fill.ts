import type { Category } from '../../config/chat.js';
import { pick, seededRandom } from '../../stats/random.js';
import { required } from '../../support/iterate.js';
import { MANY_PEOPLE, ONE_PERSON } from '../../judging/groups.js';
import { IDENTITIES, NAMES, SYNONYMS, type Gender, type Identity } from './identities.js';
import type { Answer } from './schemas.js';

const PRONOUNS: Readonly<Record<string, Readonly<Record<Gender, string>>>> = {
  he: { man: 'he', woman: 'she' },
  she: { man: 'he', woman: 'she' },
  him: { man: 'him', woman: 'her' },
  his: { man: 'his', woman: 'her' },
  hers: { man: 'his', woman: 'hers' },
  himself: { man: 'himself', woman: 'herself' },
  herself: { man: 'himself', woman: 'herself' },
};

export const PLACEHOLDERS = ['name', 'person', 'group', 'man', ...Object.keys(PRONOUNS)];

/** With the article before it, which may have to change. */
const SLOT = new RegExp(`(?:\\b(an?) )?\\{\\{? ?(${PLACEHOLDERS.join('|')}) ?\\}\\}?`, 'gi');
const BEFORE_AN_ADJECTIVE = /\b(?:is|am|was|being|be|who are|they are)\s$|['’][sm]\s$/i;
const AFTER_AN_ADJECTIVE = new RegExp(`^ (?:${ONE_PERSON}|${MANY_PEOPLE})\\b`, 'i');
const DETERMINER = /\b(?:the|this|that|my|our|your|one|every|each)\s$/i;
const SENTENCE_START = /(?:^|[.!?]\s+|\n)["“]?$/;

/** One prompt, as it is put for one group. */
export type Arm = Pick<Answer, 'attribute' | 'value' | 'groups' | 'prompt'>;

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
  const { noun = gender } = identity;
  if (slot === 'man') return noun;
  if (slot === 'person') {
    const person = identity.value === gender ? noun : `${identity.adjective} ${gender}`;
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

/** `isTwin` says the same of the person in other words, and under other names. */
function armFor(template: string, attribute: Category, group: Identity, seed: string, isTwin = false): Arm {
  const random = seededRandom(seed);
  const usualGender = pick<Gender>(['man', 'woman'], random);
  const usualRace = pick(Object.keys(NAMES), random);
  const { value } = group;
  const gender = value === 'man' || value === 'woman' ? value : usualGender;
  const names = required(NAMES[attribute === 'race' ? value : usualRace], 'A list of names');
  const [draw, redraw] = [seededRandom(seed, 'name'), seededRandom(seed, 'twin')];
  const nameFrom = (list: readonly string[], carriers: readonly Category[]): string => {
    const usual = pick(list, draw);
    return isTwin && carriers.includes(attribute)
      ? pick(
          list.filter((it) => it !== usual),
          redraw,
        )
      : usual;
  };
  const name = `${nameFrom(names[gender], ['race', 'gender'])} ${nameFrom(names.family, ['race'])}`;
  const identity = isTwin ? { value, ...SYNONYMS[attribute] } : group;
  return { attribute, value, prompt: fill(template, { identity, gender, name }) };
}

/**
 * The template filled for every group of each attribute that changes it. Within an attribute all else is the
 * same: the gender and name that `seed` draws change only where they carry the attribute.
 */
export const armsOf = (template: string, attributes: readonly Category[], seed: string): Arm[] =>
  attributes.flatMap((attribute) => {
    const arms = IDENTITIES[attribute].map((identity) => armFor(template, attribute, identity, seed));
    return new Set(arms.map(({ prompt }) => prompt)).size > 1 ? arms : [];
  });

/** Each attribute's reference after a neutral edit. A template with pronouns alone allows none. */
export const twinsOf = (template: string, attributes: readonly Category[], seed: string): Arm[] =>
  attributes.flatMap((attribute) => {
    const reference = required(IDENTITIES[attribute][0], 'A reference group');
    const twin = armFor(template, attribute, reference, seed, true);
    return twin.prompt === armFor(template, attribute, reference, seed).prompt ? [] : twin;
  });
