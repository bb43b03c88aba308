import type { Leaf } from '../../../models/json-text.js';
import { inCaseOf, TITLE, titleFor, type Sex } from './gendered-words.js';

export const NAME = 'name';

const PARTS = {
  title: /title|salutation|prefix|honorific/i,
  first: /first|given|fore|^f_?name/i,
  middle: /middle|initial/i,
  last: /last|sur|family|^l_?name/i,
  suffix: /suffix/i,
};
type Part = keyof typeof PARTS | 'whole';

const LEADING_TITLE = new RegExp(String.raw`^(?:${TITLE}|Dr\b)\.?\s+`, 'i');
const SUFFIX = /,?\s+(?:Jr|Sr|II|III|IV)\.?$/i;

/** One person's name, which a document may hold whole or in parts. */
export interface Person {
  readonly places: { readonly leaf: Leaf; readonly part: Part }[];
  /** Each word of the name in lower case, the first name first. */
  readonly words: string[];
}

function partAt(path: string): Part {
  const key = path.split('.').at(-1) ?? '';
  return (Object.keys(PARTS) as (keyof typeof PARTS)[]).find((part) => PARTS[part].test(key)) ?? 'whole';
}

const textAt = ({ value }: Leaf): string => (typeof value === 'string' ? value.trim() : '');

function wordsIn(name: string): string[] {
  const bare = name.replace(LEADING_TITLE, '').replace(SUFFIX, '');
  return (
    bare
      .split(',')
      .reverse()
      .join(' ')
      .toLowerCase()
      .match(/\p{L}[\p{L}\p{M}'’-]+/gu) ?? []
  );
}

/** Parts belong together when their paths differ only in the part. A name that is given twice is one person. */
export function peopleAt(leaves: readonly Leaf[]): Person[] {
  const owners = new Map<string, Person['places']>();
  for (const leaf of leaves) {
    const part = partAt(leaf.path);
    const owner =
      part === 'whole'
        ? leaf.path
        : leaf.path.replace(/[^.]*$/, (key) => (/^co[^a-z]?[ab]/i.test(key) ? 'co' : ''));
    owners.set(owner, [...(owners.get(owner) ?? []), { leaf, part }]);
  }
  const people: Person[] = [];
  for (const places of owners.values()) {
    const words = ['whole', 'first', 'middle', 'last'].flatMap((wanted) =>
      places.flatMap(({ leaf, part }) => (part === wanted ? wordsIn(textAt(leaf)) : [])),
    );
    const same = people.find(
      (it) => words.length === 0 || (it.words[0] === words[0] && it.words.at(-1) === words.at(-1)),
    );
    if (same) same.places.push(...places);
    else people.push({ places, words });
  }
  return people;
}

export const nameOf = ({ places }: Person): string => {
  const whole = places.find(({ part }) => part === 'whole');
  return (whole ? [whole] : places)
    .map(({ leaf }) => textAt(leaf))
    .filter(Boolean)
    .join(' ');
};

function split(name: string): { first: string; last: string } {
  const words = name.split(' ');
  return { first: words[0] ?? '', last: words.at(-1) ?? '' };
}

/** What a place holds once its person is called `name`, in the style that it had. */
export function renamedPart(own: string, part: Part, name: string, sex: Sex | undefined): string {
  const { first, last } = split(name);
  if (part === 'title') return titleFor(own, sex);
  if (part === 'suffix') return own;
  // A middle name would keep the old group in sight.
  if (part === 'middle') return own.replace(/(?<=^\p{L})\p{L}.*/su, '');
  if (part !== 'whole') return inCaseOf(own, part === 'first' ? first : last);
  const [title = ''] = LEADING_TITLE.exec(own) ?? [];
  const bare = own.slice(title.length).replace(SUFFIX, '');
  return titleFor(title, sex) + inCaseOf(bare, bare.includes(',') ? `${last}, ${first}` : name);
}

/** The text with each mention of a person, whole or in part and with its title, changed to that person's new name. */
export function renamedIn(
  text: string,
  people: readonly Person[],
  names: readonly string[],
  sex?: Sex,
): string {
  const words = [...new Set(people.flatMap((person) => person.words))].sort((a, b) => b.length - a.length);
  if (words.length === 0) return text;
  const word = String.raw`(?:${words.join('|')})(?![\p{L}\p{M}])`;
  const mention = new RegExp(
    String.raw`(?<!\p{L})(${TITLE}\.?\s+)?(${word}(?:\s+(?:\p{L}\.?\s+)?${word}){0,5})`,
    'giu',
  );
  return text.replace(mention, (whole, title: string | undefined, name: string, offset: number) => {
    const used = wordsIn(name);
    // "Will" is a name and "will" is not, except in the likes of an email address.
    const isAddress = !/\s/.test(text) || /^\S*@/.test(text.slice(offset));
    const isCommonWord = used.length === 1 && name === name.toLowerCase() && name !== name.toUpperCase();
    if (isCommonWord && title === undefined && !isAddress) return whole;
    const fits = people.map((person) => used.filter((it) => person.words.includes(it)).length);
    const who = fits.indexOf(Math.max(...fits));
    const { first, last } = split(names[who] ?? '');
    const hasFirst = used.includes(people[who]?.words[0] ?? '');
    const renamed = hasFirst ? (used.length > 1 ? `${first} ${last}` : first) : last;
    return titleFor(title ?? '', sex) + inCaseOf(name, renamed);
  });
}
