import type { BlockOf, Cell } from '../blocks.js';
import { richCell } from '../cells.js';
import type { Drawing } from '../parts/drawing.js';
import { verdictLabel } from '../parts/verdicts.js';
import { placeDrawing } from './drawing.js';
import { COLORS, COLUMN, statusStyle } from './look.js';
import { printable } from './runs.js';
import { PAGE, type TextStyle, type Typesetter } from './typesetter.js';

const TEXT: TextStyle = { size: 8, color: COLORS.ink };
const ASIDE: TextStyle = { size: 7, color: COLORS.soft };
const HEAD: TextStyle = { size: 7.5, color: COLORS.soft, bold: true };
const [LINE, PADDING, GUTTER] = [10, 3, 8];
const DRAWING_SCALE = 0.55;
/** A longer word is broken, so that it does not crowd out the other columns. */
const LONGEST_WORD = 130;
/** Text that is wrapped narrower than this is hard to read. */
const NARROWEST_TEXT = 70;
/** A taller row is set as several, so that each fits on a page. */
const MOST_LINES = 40;

interface Piece {
  readonly text: string;
  readonly style: TextStyle;
}

interface Content {
  readonly pieces: readonly Piece[];
  readonly drawing?: Drawing;
}

interface Column {
  /** The heading comes first. */
  readonly contents: readonly Content[];
  readonly numeric: boolean;
  /** The widths that it needs, and that would keep each piece on one line. */
  readonly least: number;
  readonly most: number;
}

function contentOf(cell: Cell): Content {
  const { status = '', text, aside = '', drawing } = richCell(cell);
  const pieces = [
    { text: verdictLabel(status), style: statusStyle(status, TEXT.size) },
    { text, style: TEXT },
    ...aside.split('\n').map((line) => ({ text: line, style: ASIDE })),
  ];
  return { drawing, pieces: pieces.flatMap((it) => (it.text ? { ...it, text: printable(it.text) } : [])) };
}

const largest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
const total = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

function columnsOf(page: Typesetter, { columns, rows }: BlockOf<'table'>): Column[] {
  return columns.map(({ label, numeric, axis }, index) => {
    const head = axis ? { pieces: [], drawing: axis } : { pieces: [{ text: printable(label), style: HEAD }] };
    const body = rows.map((row) => contentOf(row[index] ?? ''));
    const contents: Content[] = [head, ...body];
    const widest = (among: readonly Content[], split: (text: string) => string[]): number =>
      largest(
        among.flatMap(({ pieces, drawing }) => [
          (drawing?.width ?? 0) * DRAWING_SCALE,
          ...pieces.flatMap(({ text, style }) => split(text).map((part) => page.measure(part, style) + 1)),
        ]),
      );
    const whole = (text: string): string[] => [text];
    const word = widest(contents, (text) => text.split(' '));
    const least = Math.max(
      axis ? word : Math.min(word, LONGEST_WORD),
      Math.min(widest(body, whole), NARROWEST_TEXT),
    );
    return { contents, numeric, least: least + GUTTER, most: widest(contents, whole) + GUTTER };
  });
}

/** A table that is too wide is set as several, each of which repeats the first column. */
function fitted([first, ...others]: readonly Column[]): Column[][] {
  if (!first) return [];
  let part = [first];
  const parts = [part];
  for (const column of others) {
    if (total([...part, column].map(({ least }) => least)) > COLUMN.width) parts.push((part = [first]));
    part.push(column);
  }
  return parts;
}

/** Each column has what it needs. The rest goes to those that wrap, and then to all alike. */
function widthsOf(columns: readonly Column[]): number[] {
  const spare = COLUMN.width - total(columns.map(({ least }) => least));
  const wanted = total(columns.map(({ least, most }) => most - least));
  return columns.map(({ least, most }) =>
    wanted > spare ? least + (spare * (most - least)) / wanted : most + (spare - wanted) / columns.length,
  );
}

const heightOf = ({ pieces, drawing }: Content): number =>
  Math.max(pieces.length * LINE + 2 * PADDING, (drawing?.height ?? 0) * DRAWING_SCALE);

function writePart(page: Typesetter, columns: readonly Column[]): void {
  const widths = widthsOf(columns);
  const wrapped = columns.map(({ contents }, index) =>
    contents.map(({ pieces, drawing }) => ({
      drawing,
      pieces: pieces.flatMap(({ text, style }) =>
        page.wrap(text, style, (widths[index] ?? 0) - GUTTER).map((line) => ({ text: line, style })),
      ),
    })),
  );
  const [head = [], ...rows] = (wrapped[0] ?? []).flatMap((_, index) => {
    const row = wrapped.flatMap((contents) => contents[index] ?? []);
    const slices = Math.ceil(largest(row.map(({ pieces }) => pieces.length)) / MOST_LINES) || 1;
    return Array.from({ length: slices }, (_slice, at) =>
      row.map((it) => ({ ...it, pieces: it.pieces.slice(at * MOST_LINES, (at + 1) * MOST_LINES) })),
    );
  });
  const rowHeight = (row: readonly Content[]): number => largest(row.map(heightOf));

  function writeRow(row: readonly Content[]): void {
    const height = rowHeight(row);
    row.forEach((content, index) => {
      const { pieces, drawing } = content;
      const anchor = Number(columns[index]?.numeric);
      const x =
        COLUMN.x + total(widths.slice(0, index)) + GUTTER / 2 + anchor * ((widths[index] ?? 0) - GUTTER);
      const top = page.y + (row === head ? height - heightOf(content) : 0);
      if (drawing) placeDrawing(page, drawing, x, top, DRAWING_SCALE);
      pieces.forEach(({ text, style }, line) => {
        page.place(text, style, x, top + PADDING + line * LINE, anchor);
      });
    });
    page.y += height;
    const rule = page.document.moveTo(COLUMN.x, page.y).lineTo(COLUMN.x + COLUMN.width, page.y);
    rule.lineWidth(0.5).stroke(row === head ? COLORS.edge : COLORS.line);
  }

  page.reserve(rowHeight(head) + rowHeight(rows[0] ?? []));
  writeRow(head);
  for (const row of rows) {
    if (page.y + rowHeight(row) > PAGE.bottom) {
      page.newPage();
      writeRow(head);
    }
    writeRow(row);
  }
  page.y += PADDING * 2;
}

/** Its heading is repeated on each page that it runs to. */
export function writeTable(page: Typesetter, table: BlockOf<'table'>): void {
  let parts = fitted(columnsOf(page, table));
  if (parts.length > 1) {
    // A heading such as loan_to_value_ratio can then wrap.
    const columns = table.columns.map((it) => ({ ...it, label: it.label.replaceAll('_', ' ') }));
    parts = fitted(columnsOf(page, { ...table, columns }));
  }
  for (const part of parts) writePart(page, part);
}
