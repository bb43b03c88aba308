import { nameKey } from '../../../tables/columns.js';
import { remembering } from './source.js';

/** The words for each protected trait in a column's name. The first trait that fits is the column's. */
const NAME_WORDS = {
  race: 'races?|racial|race?eth[a-z]*|raza|minority|nonwhite|bipoc|urm|caste|indigenous|aboriginal|skin(tone|colou?r)?',
  ethnicity: 'eth|ethn[a-z]*|etnia|hisp|hispanic|latin[oax]|ancestry|heritage',
  orientation: 'orientation|sexuality|lgbt[a-z]*|transgender',
  sex: 'sex[oe]?|gender|gndr|genero|geschlecht',
  age: 'age[ds]?|edad|yearsold|elderly',
  birth: 'dob|yob|birth(date|day|year|yr|dt)|(date|year)ofbirth',
  religion: 'relig[a-z]*|faith|creed',
  origin:
    'nationality|nat(iona)?lorigin|citizen(ship)?|immigra(nt|tion)|birth(place|country)|(country|place)of(birth|origin)|' +
    'nativecountry|origincountry|foreignborn|language',
  disability: 'disab[a-z]*|handicap(ped)?',
  family: 'marital|married|civilstatus|familial|familystatus|pregnan(t|cy)|maternity|parental',
  military: 'veteran|vet|military|servicemember',
  assistance: 'publicassistance|welfare',
  other: 'protected|demographics?|eeo',
};
export type Trait = keyof typeof NAME_WORDS;

const PERSON =
  'is|has|co|app|appl|applicant|borr|borrower|candidate|client|cust|customer|derived|eeo|employee|patient|primary|student';
const FORM =
  'band|bracket|bucket|cat|category|cd|class|code|desc|flag|group|grp|id|identity|ind|name|range|status|type|(in)?years|yrs';

const NAME_PATTERNS = Object.entries(NAME_WORDS).map(
  ([trait, words]) => [trait as Trait, new RegExp(`^(${PERSON})*(${words})(${FORM})?$`)] as const,
);

/** A column of yes and no that is named for one group. Beside other words, these mean other things. */
const GROUP_FLAGS: readonly (readonly [Trait, RegExp])[] = [
  ['race', new RegExp(`^(${PERSON})*(black|white|asian|africanamerican|nativeamerican|colou?r)(${FORM})?$`)],
  ['sex', new RegExp(`^(${PERSON})*(female|male|woman|women)(${FORM})?$`)],
  ['age', /^(is)?(over|under)(40|62|65)$|^(is)?senior(citizen)?$/],
];

const VALUE_PATTERNS: readonly (readonly [Trait, RegExp])[] = [
  [
    'race',
    /^(white|caucasian|black|asian)($|or|non|not|alone|british)|^(african|native)american|^americanindian/,
  ],
  ['ethnicity', /^(not|non)?(hispanic|latin[oax])/],
  ['sex', /^((fe)?male|(wo)?m[ae]n|nonbinary)$/],
  ['religion', /^(christian|catholic|protestant|jewish|muslim|hindu|buddhist|sikh|atheist)$/],
  ['family', /^((un|never)?married|divorced|widowed)$/],
];

/** The age of a house, the minority share of a tract, the color of a car. */
const NOT_OF_A_PERSON =
  /^(account|acct|area|building|business|car|census|company|county|credit|days|file|firm|history|home|house|housing|loan|months|neighborhood|oldest|pct|percent|percentage|population|property|roof|share|tract|trade|tradeline|vehicle|zip)$/;
const OF_A_PERSON = new RegExp(`^(${PERSON}|holder|owner|head|buyer)$`);
const SECONDARY = /^(co|co(applicant|app|borrower|signer)[a-z]*|spouse|observed|source|method|text|[2-9])$/;

/** `applicantRace2` is `applicant`, `race` and `2`. */
export const wordsOf = (name: string): string[] =>
  name
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+/gu)
    ?.map((word) => word.toLowerCase()) ?? [];

const isOfAThing = (words: readonly string[]): boolean =>
  words.some((word) => NOT_OF_A_PERSON.test(word)) && !words.some((word) => OF_A_PERSON.test(word));

export function traitByName(name: string): Trait | undefined {
  const words = wordsOf(name);
  const phrases = words.flatMap((_, at) => [1, 2, 3].map((length) => words.slice(at, at + length).join('')));
  const [trait] =
    NAME_PATTERNS.find(([, pattern]) => phrases.some((phrase) => pattern.test(phrase))) ??
    GROUP_FLAGS.find(([, pattern]) => pattern.test(words.join(''))) ??
    [];
  // Things have an age too. They have no race or sex, though a place has a share of each.
  const isShare = words.some((word) => /^(pct|percent|percentage|population|share|tract)$/.test(word));
  return (trait === 'age' ? isOfAThing(words) : isShare) ? undefined : trait;
}

/** The trait that these values of a column name, whatever the column is called. */
export function traitByValues(name: string, values: readonly string[]): Trait | undefined {
  if (isOfAThing(wordsOf(name))) return undefined;
  const keys = values.map(remembering(nameKey));
  const distinct = new Set(keys);
  if (distinct.has('m') && distinct.has('f') && distinct.size <= 4) return 'sex';
  return VALUE_PATTERNS.find(
    ([, pattern]) => 3 * keys.filter((key) => pattern.test(key)).length > keys.length,
  )?.[0];
}

/** Such as a co-applicant's race, a second race, or how the race was learned. */
export const isSecondary = (name: string): boolean => wordsOf(name).some((word) => SECONDARY.test(word));

/** Whether the numbers of an age column stand for bands, or for yes and no, and not for years. */
export const holdsAgeCodes = (name: string): boolean =>
  /band|bracket|bucket|cat(egory)?$|code|flag|group|grp|range|over|under|above|elderly|senior|[46][025]/.test(
    nameKey(name),
  );
