import type { BlockOf, Caption, Cell } from './blocks.js';
import { richCell } from './cells.js';
import type { Blocks } from './compose.js';
import { intervalStrips, type Scale } from './plots/intervals.js';

interface ColumnOptions<Row> {
  /** The terminal leaves the column out. */
  readonly detail?: boolean;
  /** Draws the cells' values and intervals, in a column before this one. */
  readonly plot?: Scale & { readonly isFlagged?: (row: Row) => boolean };
}

export type Column<Row> = readonly [
  label: string,
  cell: (row: Row, index: number) => Cell,
  options?: ColumnOptions<Row>,
];

export const DETAIL = { detail: true } as const;

type Filled = BlockOf<'table'>['columns'][number] & { readonly cells: readonly Cell[] };

function fill<Row>(rows: readonly Row[], [label, cellOf, { detail, plot } = {}]: Column<Row>): Filled[] {
  const cells = rows.map(cellOf);
  const column = { label, numeric: cells.some((cell) => 'value' in richCell(cell)), detail, cells };
  if (!plot) return [column];
  const estimates = rows.map((row, index) => ({
    ...richCell(cells[index] ?? ''),
    flagged: plot.isFlagged?.(row),
  }));
  const { axis, strips } = intervalStrips(estimates, plot);
  const drawn = strips.map((drawing) => ({ text: '', drawing }));
  return [{ label: `Plot: ${label}`, numeric: false, detail: true, axis, cells: drawn }, column];
}

/** A line for each of `rows`, and no table if there are none. A column of numbers is set to the right. */
export function table<Row>(
  { notes = [], ...caption }: Caption & { readonly notes?: readonly string[] },
  rows: readonly Row[],
  columns: readonly (Column<Row> | false)[],
): Blocks {
  if (rows.length === 0) return undefined;
  const filled = columns.flatMap((column) => (column ? fill(rows, column) : []));
  return {
    type: 'table',
    ...caption,
    columns: filled.map(({ cells, ...column }) => column),
    rows: rows.map((_, index) => filled.map(({ cells }) => cells[index] ?? '')),
    notes: [...notes],
  };
}
