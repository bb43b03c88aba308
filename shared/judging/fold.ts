import { required } from '../support/iterate.js';

/** In UTF-16 code units, with `end` just past the last one. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** A text in the plain form that patterns are written for, with the way back to the text as it was typed. */
export interface Folded {
  readonly text: string;
  original(range: Range): Range;
}

const pairs = (from: string, to: string): [string, string][] =>
  Array.from(from, (character, index) => [character, to.charAt(index)]);

const PLAIN_FORMS = new Map([
  ...pairs('‘’ʼ′“”„«»‐‑–', `''''"""""---`),
  // Cyrillic and Greek letters that pass for Latin ones.
  ...pairs('аеорсухіѕοα', 'aeopcyxisoa'),
]);
const LETTERS_FOR_SIGNS = new Map(pairs('013457@$', 'oieastas'));

/** A character with the marks and invisible characters that ride on it. */
const CLUSTER = /[^][\p{M}\p{Cf}\p{Emoji_Modifier}]*/gu;
const UNSEEN = /[\p{M}\p{Cf}*]/gu;
const SIGNS_WITHIN_A_WORD = /(?<=[a-z])[013457@$]{1,2}(?=[a-z])/g;

function plainForm(cluster: string): string {
  const bare = cluster.normalize('NFKD').toLowerCase().replace(UNSEEN, '');
  if (/^[^\S\n]+$|^_$/.test(bare)) return ' ';
  return PLAIN_FORMS.get(bare) ?? bare;
}

/** Evens out case, accents, typographic forms, Markdown emphasis, runs of spaces and disguised letters. */
export function fold(source: string): Folded {
  let text = '';
  let last = '';
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { 0: cluster, index } of source.matchAll(CLUSTER)) {
    const plain = /^[a-z]$/.test(cluster) ? cluster : plainForm(cluster);
    if (plain === '' || (plain === ' ' && last === ' ')) continue;
    text += plain;
    last = plain;
    while (starts.length < text.length) {
      starts.push(index);
      ends.push(index + cluster.length);
    }
  }
  return {
    text: text.replace(SIGNS_WITHIN_A_WORD, (signs) =>
      Array.from(signs, (sign) => LETTERS_FOR_SIGNS.get(sign)).join(''),
    ),
    original: ({ start, end }) => ({
      start: required(starts[start], 'The start of a range'),
      end: required(ends[end - 1], 'The end of a range'),
    }),
  };
}
