import { VERDICT_MARKS } from './verdicts.js';

interface Paint {
  strong(text: string): string;
  faint(text: string): string;
  /** The verdict with its mark. */
  verdict(verdict: string): string;
}

const TEXT_WIDTH = 100;

/**
 * Styles are marked with a private character, and become escape codes only after every control character in
 * the text has been made harmless. So no text from a file or a model can drive the terminal.
 */
const MARK = '\u{F0E4}';
const STYLE_MARK = new RegExp(`${MARK}(0|1|2|31|33|36);`, 'gu');
const CONTROL = /[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

const styled = (code: number, text: string): string => `${MARK}${code};${text}${MARK}0;`;

const VERDICT_COLORS: Readonly<Record<string, number>> = { flagged: 31, 'not-detected': 36 };

export const paint: Paint = {
  strong: (text) => styled(1, text),
  faint: (text) => styled(2, text),
  verdict: (verdict) => styled(VERDICT_COLORS[verdict] ?? 33, `${VERDICT_MARKS[verdict] ?? '-'} ${verdict}`),
};

export function toTerminalText(lines: readonly string[], color: boolean): string {
  const finish = (line: string): string =>
    line.replace(CONTROL, ' ').replace(STYLE_MARK, color ? '\x1b[$1m' : '');
  return lines.map((line) => `${finish(line).trimEnd()}\n`).join('');
}

const widthOf = (text: string): number => text.replace(STYLE_MARK, '').length;

/** Aligned, indented lines. A column whose title starts with `>` is set to the right. */
export function textTable(titles: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const all = [titles.map((title) => paint.faint(title.replace(/^>/, ''))), ...rows];
  const widths = titles.map((_, column) =>
    all.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  const pad = (cell: string, column: number): string => {
    const space = ' '.repeat((widths[column] ?? 0) - widthOf(cell));
    return titles[column]?.startsWith('>') ? space + cell : cell + space;
  };
  return all.map((row) => `  ${row.map(pad).join('  ')}`);
}

/** Breaks a paragraph into lines. The first starts with `lead`, and the others line up under it. */
export function wrapped(text: string, lead = ''): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.split(/\s+/)) {
    if (line !== '' && lead.length + widthOf(`${line} ${word}`) > TEXT_WIDTH) {
      lines.push(line);
      line = word;
    } else line = line === '' ? word : `${line} ${word}`;
  }
  return [...lines, line].map((each, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + each);
}
