// What a person sees in the file, where a variable may give thousands as dollars, or a band as its middle.
import { InputError } from '../../../support/errors.js';
import { numberOf } from '../../../tables/amounts.js';
import { findColumn, quoted } from '../../../tables/columns.js';
import type { Cells } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import type { Source } from './source.js';

export function textAsWritten({ table }: Source, variable: Variable): (cells: Cells) => string {
  const at = table.columns.indexOf(variable.name);
  return (cells) => cells[at] ?? String(variable.read(cells) ?? '');
}

/** One of HMDA's bands cannot say on which side of a number inside it a row falls. */
function refuseSplitBands(source: Source, variable: Variable, cuts: readonly number[]): void {
  const knows62 = findColumn(source.table, `${variable.name}_above_62`) !== undefined;
  for (const text of new Set(source.table.sample.map(textAsWritten(source, variable)))) {
    const [, under, over, from, to] = /^(?:<(\d+)|>(\d+)|(\d+)%?-<?(\d+))%?$/.exec(text) ?? [];
    if ((under ?? over ?? from) === undefined) continue;
    const [low, high] = [Number(over ?? from ?? -Infinity), Number(under ?? to ?? Infinity)];
    const inside = cuts.find((cut) => low < cut && cut < high && cut !== low + 1 && !(cut === 62 && knows62));
    if (inside === undefined) continue;
    throw new InputError(
      `${quoted(variable.name)} holds the band ${quoted(text)}, which ${inside} would split. Choose one of its ends.`,
    );
  }
}

/** A row's number in the file's own units, to be set against `cuts`. It is NaN for text, and undefined if missing. */
export function numberAsWritten(
  source: Source,
  variable: Variable,
  cuts: readonly number[],
): (cells: Cells) => number | undefined {
  const textOf = textAsWritten(source, source.quantity(variable.name));
  refuseSplitBands(source, variable, cuts);
  return (cells) => {
    const value = variable.read(cells);
    if (value === undefined) return undefined;
    return numberOf(textOf(cells), source.table) ?? numberOf(value, source.table) ?? NaN;
  };
}
