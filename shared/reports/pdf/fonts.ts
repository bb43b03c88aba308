import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';

/** Noto Sans covers Latin, Greek, Cyrillic and Devanagari. Its Chinese cut has the Japanese syllabaries too. */
const FAMILIES = ['noto-sans', 'noto-sans-arabic', 'noto-sans-hebrew', 'noto-sans-sc', 'noto-sans-kr'];

const REGULAR = { wght: 400 };

/** A family comes in many small files, so a document opens only those that its characters are in. */
interface Slice {
  readonly path: string;
  readonly ranges: readonly (readonly [first: number, last: number])[];
  font?: Font;
}

const readFrom = (family: string, file: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`@fontsource-variable/${family}/${file}`));

const slicesByFamily = new Map<string, Slice[]>();

function slicesOf(family: string): Slice[] {
  const known = slicesByFamily.get(family);
  if (known) return known;
  const listed = Object.entries(
    JSON.parse(readFrom(family, 'unicode.json').toString()) as Record<string, string>,
  );
  // As in a style sheet, a later slice comes first, which gives plain Latin the characters that several share.
  const slices = listed.reverse().map(([name, ranges]) => ({
    path: `files/${family}-${name.replace(/[[\]]/g, '')}-wght-normal.woff2`,
    ranges: ranges.split(',').map((range) => {
      const [first = '', last = first] = range.replace('U+', '').split('-');
      return [parseInt(first, 16), parseInt(last, 16)] as const;
    }),
  }));
  slicesByFamily.set(family, slices);
  return slices;
}

/** A font that has all of a letter and its marks, or `undefined` if none has. */
export function fontFor(grapheme: string): Font | undefined {
  const [first = 0, ...marks] = Array.from(grapheme, (character) => character.codePointAt(0) ?? 0);
  for (const family of FAMILIES) {
    for (const slice of slicesOf(family)) {
      if (!slice.ranges.some(([from, to]) => from <= first && first <= to)) continue;
      const font = (slice.font ??= (create(readFrom(family, slice.path)) as Font).getVariation(REGULAR));
      if ([first, ...marks].every((point) => font.hasGlyphForCodePoint(point))) return font;
    }
  }
  return undefined;
}
