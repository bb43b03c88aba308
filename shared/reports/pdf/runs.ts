import bidiFactory, { type Bidi } from 'bidi-js';
import type { Font } from 'fontkit';
import { InputError } from '../../support/errors.js';
import { fontFor } from './fonts.js';

/** A stretch of a line in one font and one direction. */
export interface Run {
  readonly font: Font;
  readonly text: string;
}

// The package's types describe an ES module, and its entry point is CommonJS.
const bidi = (bidiFactory as unknown as () => Bidi)();
const segmenter = new Intl.Segmenter('en');

/** The font engine turns text in these scripts around by itself. */
const RIGHT_TO_LEFT_SCRIPT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** Most text is, and it needs one font, one direction and no shaping across words. */
export const isAscii = (text: string): boolean => /^[ -~]+$/.test(text);

export const graphemesOf = (text: string): string[] =>
  Array.from(segmenter.segment(text), ({ segment }) => segment);

const codesOf = (grapheme: string): string =>
  Array.from(
    grapheme,
    (it) => `U+${(it.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`,
  ).join(' ');

const unprintable = (grapheme: string, line: string): InputError =>
  new InputError(
    `The PDF has no font for "${grapheme}" (${codesOf(grapheme)}) in "${line}". Make it as HTML, and open it where that font is installed.`,
  );

/** One line that can always be set: a character that no font has is given by its code. */
export function printable(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  if (isAscii(line)) return line;
  return graphemesOf(line)
    .map((grapheme) => (fontFor(grapheme) ? grapheme : `[${codesOf(grapheme)}]`))
    .join('');
}

/** One line's runs from left to right, by the Unicode bidirectional algorithm. `paragraph` sets the direction. */
export function runsOf(line: string, paragraph = line): Run[] {
  const only = isAscii(line) && isAscii(paragraph) && fontFor('a');
  if (only) return [{ font: only, text: line }];
  const isRightToLeft = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(paragraph);
  const embedding = bidi.getEmbeddingLevels(line, isRightToLeft ? 'rtl' : 'ltr');
  const runs: { font: Font; level: number; start: number; graphemes: string[] }[] = [];
  for (const { segment, index } of segmenter.segment(line)) {
    const level = embedding.levels[index] ?? 0;
    const grapheme = (level % 2 === 1 ? bidi.getMirroredCharacter(segment) : null) ?? segment;
    const font = fontFor(grapheme);
    if (!font) throw unprintable(grapheme, paragraph);
    const last = runs.at(-1);
    if (last?.font === font && last.level === level) last.graphemes.push(grapheme);
    else runs.push({ font, level, start: index, graphemes: [grapheme] });
  }

  const order = bidi.getReorderedIndices(line, embedding);
  return runs
    .sort((a, b) => order.indexOf(a.start) - order.indexOf(b.start))
    .map(({ font, level, graphemes }) => {
      const needsTurning = (level % 2 === 1) !== RIGHT_TO_LEFT_SCRIPT.test(graphemes.join(''));
      return { font, text: (needsTurning ? graphemes.reverse() : graphemes).join('') };
    });
}
