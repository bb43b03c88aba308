import type { CellStyle, WriteSheet } from 'hucre';
import type { BlockOf, RichCell } from '../blocks.js';
import { richCell } from '../cells.js';
import { shortened } from '../parts/text.js';
import { verdictLabel } from '../parts/verdicts.js';
import { notationOf, type Notation } from './numbers.js';

/** Excel's own limit. */
const LONGEST_TEXT = 32_767;
const WIDTH = { least: 11, most: 70 };

type Entry = string | { readonly value: number; readonly format: string };

export interface SheetColumn {
  readonly label: string;
  readonly entries: readonly Entry[];
}

const HEAD: CellStyle = {
  font: { bold: true },
  fill: { type: 'pattern', pattern: 'solid', fgColor: { rgb: 'E8EEF7' } },
};
const WRAPPED: CellStyle = { alignment: { wrapText: true, vertical: 'top' } };

/** Its headings are in the first row, where other programs look for them. `notes` go under it. */
export function sheetOf(
  name: string,
  columns: readonly SheetColumn[],
  notes: readonly string[] = [],
): WriteSheet {
  const cells: NonNullable<WriteSheet['cells']> = new Map();
  function put(row: number, column: number, entry: Entry, style: CellStyle): void {
    if (entry === '') return;
    // The text format keeps "=1+1" or "007" as it is, even once the cell has been edited.
    const [value, numFmt] =
      typeof entry === 'string' ? [shortened(entry, LONGEST_TEXT), '@'] : [entry.value, entry.format];
    // The writer would take a plain "#N/A" for one of Excel's errors.
    const richText = typeof value === 'string' && value.startsWith('#') ? [{ text: value }] : undefined;
    cells.set(`${row},${column}`, { value, richText, style: { ...style, numFmt } });
  }
  columns.forEach(({ label, entries }, column) => {
    [label, ...entries].forEach((entry, row) => {
      put(row, column, entry, row === 0 ? HEAD : WRAPPED);
    });
  });
  notes.forEach((note, index) => {
    put((columns[0]?.entries.length ?? 0) + 2 + index, 0, note, { font: { italic: true } });
  });
  const widths = columns.map(({ label, entries }) =>
    entries.reduce((most, it) => Math.max(most, typeof it === 'string' ? it.length : 0), label.length),
  );
  return {
    name,
    rows: [],
    cells,
    columns: widths.map((width) => ({ width: Math.min(Math.max(width + 2, WIDTH.least), WIDTH.most) })),
    freezePane: { rows: 1 },
  };
}

const entryOf = (value: number | null | undefined, notation: Notation | undefined): Entry =>
  typeof value === 'number' && notation ? { value: value * notation.scale, format: notation.format } : '';

/** A cell holds one thing, so a figure's interval, verdict and remark each get a column beside it. */
function spread(label: string, cells: readonly RichCell[]): SheetColumn[] {
  const notations = cells.map((cell) => notationOf(cell, cells));
  const column = (name: string, entry: (cell: RichCell, notation?: Notation) => Entry): SheetColumn => ({
    label: name,
    entries: cells.map((cell, row) => entry(cell, notations[row])),
  });
  const verdictOf = ({ status = '' }: RichCell): string => verdictLabel(status);
  const isMissing = ({ value, text }: RichCell): boolean => value === null && text === '-';
  const beside = [
    column(`${label}: low`, ({ interval }, notation) => entryOf(interval?.[0], notation)),
    column(`${label}: high`, ({ interval }, notation) => entryOf(interval?.[1], notation)),
    column(`${label}: verdict`, (cell) => (cell.text === '' ? '' : verdictOf(cell))),
    column(`${label}: remark`, ({ interval, aside = '' }, notation) => (interval && notation ? '' : aside)),
  ];
  return [
    column(
      label,
      (cell, notation) =>
        entryOf(cell.value, notation) || (isMissing(cell) ? '' : cell.text || verdictOf(cell)),
    ),
    ...beside.filter(({ entries }) => entries.some((entry) => entry !== '')),
  ];
}

/** A column of drawings is left out, as the figures that it draws stand beside it. */
export const tableColumns = ({ columns, rows }: BlockOf<'table'>): SheetColumn[] =>
  columns.flatMap(({ label, axis }, index) =>
    axis
      ? []
      : spread(
          label,
          rows.map((row) => richCell(row[index] ?? '')),
        ),
  );
