import { isMissing } from './numbers.js';
import type { Cells } from './table.js';

/** Something known about each row: one column as it stands, or a value worked out from several. */
export interface Variable {
  readonly name: string;
  /** The positions of the only cells that `read` looks at. */
  readonly sources: readonly number[];
  /** Gives `undefined` for a missing value. Text is still to be parsed by whoever wants a number. */
  read(cells: Cells): string | number | undefined;
}

export const columnVariable = (name: string, index: number): Variable => ({
  name,
  sources: [index],
  read(cells) {
    const text = cells[index] ?? '';
    return isMissing(text) ? undefined : text;
  },
});

/** The variable with `change` applied to each value that is not missing. */
export const mapVariable = (
  variable: Variable,
  change: (value: string | number, cells: Cells) => string | number | undefined,
): Variable => ({
  ...variable,
  read(cells) {
    const value = variable.read(cells);
    return value === undefined ? undefined : change(value, cells);
  },
});
