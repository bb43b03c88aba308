import { InputError } from '../../../support/errors.js';
import { whole } from '../../../support/wording.js';
import { findColumn } from '../../../tables/columns.js';
import type { Table } from '../../../tables/table.js';

const MAX_ROWS = 100_000;

/** A row's text in the named column, which is empty if there is no such column. */
export type Cell = (name: string) => string;

/** Says where in the input a problem is. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}.`) : error;
  }
}

/** Any bad row stops the audit before it costs a call. */
export async function readRows<T>(table: Table, read: (cell: Cell, line: number) => T): Promise<T[]> {
  const positions = new Map<string, number>(table.columns.map((name, position) => [name, position]));
  function positionOf(name: string): number {
    const position = positions.get(name) ?? findColumn(table, name) ?? -1;
    positions.set(name, position);
    return position;
  }
  const all: T[] = [];
  for await (const row of table.rows) {
    if (all.length === MAX_ROWS)
      throw new InputError(`An audit takes at most ${whole(MAX_ROWS)} filled-in prompts.`);
    all.push(
      at(`${table.name}, line ${row.line}`, () => {
        if ('problem' in row) throw new InputError(row.problem);
        return read((name) => row.cells[positionOf(name)] ?? '', row.line);
      }),
    );
  }
  return all;
}
