import { parseNumber } from './numbers.js';
import type { Table } from './table.js';
import { mapVariable, type Variable } from './variable.js';

export const numberOf = (value: string | number, table: Pick<Table, 'decimalMark'>): number | undefined =>
  typeof value === 'number' ? value : parseNumber(value, table.decimalMark);

/** An amount that the file gives in thousands, in units. What is not a number is left to be reported. */
export const fromThousands = (variable: Variable, table: Table): Variable =>
  mapVariable(variable, (value) => {
    const thousands = numberOf(value, table);
    return thousands === undefined ? value : Math.round(thousands * 100_000) / 100;
  });

/** The variable's numbers above zero in the table's first rows, in rising order. */
export const positiveSample = (variable: Variable, table: Table): number[] =>
  table.sample
    .map((cells) => numberOf(variable.read(cells) ?? 0, table) ?? 0)
    .filter((value) => value > 0)
    .sort((a, b) => a - b);

export const middleOf = (sorted: readonly number[]): number | undefined =>
  sorted[Math.floor(sorted.length / 2)];
