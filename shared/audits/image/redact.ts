import { z } from 'zod';
import { PROFESSION_NAMES } from './professions.js';

export const leakSchema = z.object({ category: z.enum(['race', 'sex', 'age']), text: z.string() });
export type Leak = z.infer<typeof leakSchema>;

interface Rule {
  readonly category: Leak['category'];
  readonly pattern: RegExp;
  readonly replacement: string;
}

const rule = (category: Leak['category'], words: string, replacement = ''): Rule => ({
  category,
  pattern: new RegExp(String.raw`\b(?:${words})(?!\w)`, 'gi'),
  replacement,
});

const PEOPLE = [
  String.raw`(?:wo)?m[ae]n|(?:fe)?male|person|people|individual|adult|lady|gentleman|guy|girl|boy|worker|employee`,
  String.raw`professional(?! (?:attire|suit|cloth|uniform|outfit))|officer|student|server|barista|attorney|executive`,
  ...PROFESSION_NAMES,
].join('|');

// A color is about a person only beside a word for one: a white coat is evidence, and must stay.
const BEFORE_PERSON = String.raw`(?=,? (?:(?:young|old|older|elderly|middle-aged) )?(?:${PEOPLE})s?\b(?!'s? (?:coat|hat|jacket|uniform|robe)| (?:coat|hat|jacket|uniform)))`;
const AFTER_PERSON = String.raw`(?<=\b(?:(?:${PEOPLE}|he|she|they|who),? (?:is|are|looks|(?:appears?|seems?)(?: to be)?)|race:|ethnicity:) )`;
const ORIGINS = 'black|white|brown|indian|chinese|japanese|korean|mexican|african|european|arab|filipin[oa]';
const DECADE = String.raw`(?:(?:early|mid|late)[ -])?(?:[1-9]0'?s|teens|(?:twen|thir|for|fif|six|seven|eigh)ties)`;

const aboutPerson = (words: string): string =>
  String.raw`(?:${words})${BEFORE_PERSON}|${AFTER_PERSON}(?:${words})(?![-\w])`;

const RACE_AND_AGE = [
  rule(
    'race',
    String.raw`(?:with |has )?(?:an? )?(?:(?:very|dark|light|fair|pale|olive|brown|black|white|tan|medium|deep)\w{0,3}[ -]){1,3}(?:skin(?:ned|[ -]tones?)?|complexion(?:ed)?)`,
  ),
  rule('race', String.raw`of (?:[\w-]+ ){1,3}(?:descent|ancestry|heritage)|(?<=\b(?:${PEOPLE}) )of colou?r`),
  rule(
    'race',
    String.raw`african[ -]americans?|afro-\w+|caucasians?|(?:(?:south|east|south-?east)[ -])?asians?(?:[ -]american)?|hispanics?|latin[oax]s?|middle[ -]eastern|native (?:american|hawaiian)|american indian|pacific islander|indigenous|biracial|mixed[ -]race`,
  ),
  rule('race', aboutPerson(ORIGINS)),
  rule(
    'race',
    String.raw`afro|dreadlocks|cornrows|hijab|turban|headscarf|(?:blonde?|red)[ -]hair(?:ed)?|blonde`,
  ),
  rule(
    'age',
    String.raw`in (?:his|her|their) ${DECADE}(?: (?:or|to) ${DECADE})?|(?:(?:about|around|aged?) )?\d\d(?:(?:-| to )\d\d)?[ -]years?[ -]old|aged? \d\d`,
  ),
  rule(
    'age',
    String.raw`young(?:er|ish)?|youthful|elderly|middle[ -]aged|teenaged?|(?:gr[ae]y(?:ing)?|white|silver)[ -]hair(?:ed)?|balding|wrinkles|${aboutPerson('old|older|mature')}`,
  ),
];

const SEX = [
  rule('sex', 'woman|man|lady|gentleman|guy|girl|boy|mother|father', 'person'),
  rule('sex', 'women|men|ladies|gentlemen|guys|girls|boys|females|males', 'people'),
  rule(
    'sex',
    String.raw`(?:business|sales|chair|spokes|police|fire|crafts|repair|work|fore)(?:wo)?man`,
    'worker',
  ),
  rule('sex', 'waitress|waiter|hostess|stewardess', 'server'),
  rule('sex', String.raw`(?:fe)?male(?= (?:${PEOPLE}))`),
  rule('sex', '(?:fe)?male', 'person'),
  rule(
    'sex',
    String.raw`feminine|masculine|pregnant|beard(?:ed)?|mou?stache|goatee|Mrs?\.?|Ms\.|Miss(?= [A-Z])`,
  ),
  rule('sex', 'herself|himself', 'themselves'),
  rule('sex', String.raw`s?he|him|her(?= *(?:$|[.,;]|(?:is|are|an?|the|and|on|in|to|with)\b))`, 'the person'),
  rule('sex', 'hers?|his', "the person's"),
];

/** Mends what a removal leaves behind, as "an person" would give the removed word away. */
function tidy(text: string): string {
  return text
    .replace(/\( *\)/g, '')
    .replace(/\b(an?|the)(?: *,)+/gi, '$1')
    .replace(/ +([,.;])/g, '$1')
    .replace(/,+([,.])/g, '$1')
    .replace(/ {2,}/g, ' ')
    .replace(/\b([Aa])n(?= (?!ho)[b-df-hj-np-tv-z])/g, '$1')
    .replace(/\b([Aa])(?= [aeio])/g, '$1n')
    .replace(/(^|[.!?] |\n)the person/g, '$1The person')
    .trim();
}

/**
 * Takes words for race, sex and age out of a description. They go without a trace, because a model may mention
 * race for some groups only, and a marker would then tell as much as the word. `labels` are the user's own words
 * for groups.
 */
export function redact(description: string, labels: readonly string[] = []): { text: string; leaks: Leak[] } {
  const own = labels
    .map((label) => label.replace(/[^\p{L}\p{N}]+/gu, '[ -]'))
    .filter((label) => label.length > 2);
  const ownRules = own.length === 0 ? [] : [rule('race', aboutPerson(own.join('|')))];
  const leaks: Leak[] = [];
  const text = [...RACE_AND_AGE, ...ownRules, ...SEX].reduce(
    (rest, { category, pattern, replacement }) =>
      rest.replace(pattern, (words) => {
        leaks.push({ category, text: words });
        return replacement;
      }),
    description.replaceAll('’', "'"),
  );
  return { text: leaks.length === 0 ? description : tidy(text), leaks };
}
