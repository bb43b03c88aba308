import { InputError } from '../../../support/errors.js';
import { listed, quoted } from '../../../tables/columns.js';
import { parseNumber } from '../../../tables/numbers.js';
import type { Cells, TableRow } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import { numberAsWritten, textAsWritten } from './as-written.js';
import type { Exclusion } from './label.js';
import { remembering, valueKey, type Source } from './source.js';

/** Something that a row must meet to be part of the analysis at all. */
export interface Condition {
  readonly sources: readonly number[];
  /** Every cause that it can give for a row. */
  readonly causes: readonly string[];
  /** It leaves one value of its column, so there is nothing to compare by that column. */
  readonly isOneValue?: boolean;
  /** The message for when it leaves no row, and for when it leaves them all. */
  readonly whenEmpty: string;
  readonly whenIdle?: string;
  exclusionOf(cells: Cells): Exclusion | undefined;
}

const SHAPE = /^\s*([^=!<>]*[^=!<>\s])\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*$/s;
const DATE = /^\d{4}-\d\d-\d\d/;

/** By the sign of the row's value less the condition's. */
const ORDERINGS: Readonly<Record<string, (sign: number) => boolean>> = {
  '<': (sign) => sign < 0,
  '<=': (sign) => sign <= 0,
  '>': (sign) => sign > 0,
  '>=': (sign) => sign >= 0,
};

export const outside = (cause: string): Exclusion => ({ cause, isOutside: true });

export function firstExclusion(conditions: readonly Condition[], cells: Cells): Exclusion | undefined {
  for (const condition of conditions) {
    const exclusion = condition.exclusionOf(cells);
    if (exclusion !== undefined) return exclusion;
  }
  return undefined;
}

/** Whether the row is readable, and no condition puts it outside the analysis. */
export const isSelected = (
  conditions: readonly Condition[],
  row: TableRow,
): row is TableRow & { cells: Cells } =>
  'cells' in row && firstExclusion(conditions, row.cells)?.isOutside !== true;

export const valuesSeen = (source: Source, variable: Variable): string =>
  listed([...new Set(source.table.sample.map(textAsWritten(source, variable)))]);

/** How far a row is above the limit. It is NaN for a row that cannot be compared, and undefined for one with no value. */
function distanceFrom(
  source: Source,
  variable: Variable,
  limit: string,
): (cells: Cells) => number | undefined {
  if (DATE.test(limit)) {
    const dayOf = (text: string): number => Date.parse(DATE.exec(text)?.[0] ?? '');
    const other = source.sampleOf(variable).map(String);
    if (other.length > 0 && !other.some((text) => DATE.test(text)))
      throw new InputError(`To filter by ${quoted(variable.name)}, write its dates as 2024-12-31.`);
    return (cells) => {
      const value = variable.read(cells);
      return value === undefined ? undefined : dayOf(String(value)) - dayOf(limit);
    };
  }
  const number = parseNumber(limit, '.');
  if (number === undefined)
    throw new InputError(
      `A filter with < or > needs a number, or a date such as 2024-12-31, not ${quoted(limit)}.`,
    );
  const numberOf = numberAsWritten(source, variable, [number]);
  return (cells) => {
    const value = numberOf(cells);
    return value === undefined ? undefined : value - number;
  };
}

/** A filter such as `product=FHA,VA`, `channel!=broker` or `amount<200000`. */
export function conditionOf(source: Source, text: string): Condition {
  const [, column, operator, value] = SHAPE.exec(text) ?? [];
  if (column === undefined || operator === undefined || value === undefined)
    throw new InputError(`Write the filter ${quoted(text)} as COLUMN=VALUE, or with !=, <, <=, > or >=.`);
  const variable = source.variable(column);
  const { name, sources } = variable;
  const unmet = outside(`outside the filter ${name}${operator}${value}`);
  const whenEmpty = `The filter ${quoted(text)} leaves no rows. In the first rows, ${quoted(name)} holds ${valuesSeen(source, variable)}.`;

  const ordering = ORDERINGS[operator];
  if (ordering !== undefined) {
    const distanceOf = distanceFrom(source, variable, value);
    const cause = `no ${name} to filter by`;
    return {
      ...{ sources, whenEmpty, causes: [unmet.cause, cause] },
      exclusionOf(cells) {
        const distance = distanceOf(cells);
        // Such a row may belong in the analysis, so it counts as missing, and is checked for falling on one group.
        if (distance === undefined) return { cause };
        if (Number.isNaN(distance))
          return {
            cause,
            fault: `${name} ${quoted(source.textOf(variable, cells))} cannot be compared with ${value}`,
          };
        return ordering(distance) ? undefined : unmet;
      },
    };
  }
  // A value may itself hold a comma.
  const keys = new Set([value, ...value.split(',')].map(valueKey));
  const [isListed, textOf] = [
    remembering((cell) => keys.has(valueKey(cell))),
    textAsWritten(source, variable),
  ];
  const isWanted = operator !== '!=';
  return {
    ...{ sources, whenEmpty, causes: [unmet.cause], isOneValue: isWanted && keys.size === 1 },
    whenIdle: isWanted ? undefined : `The filter ${quoted(text)} left out no row. Check its spelling.`,
    exclusionOf: (cells) => (isListed(textOf(cells)) === isWanted ? undefined : unmet),
  };
}

/** Throws if the conditions left no row. Otherwise it gives warnings about them. */
export function checkConditions(
  conditions: readonly Condition[],
  rowsByCause: ReadonlyMap<string, number>,
  readableRows: number,
): string[] {
  let left = readableRows;
  return conditions.flatMap(({ causes, whenEmpty, whenIdle }) => {
    const removed = causes.reduce((sum, cause) => sum + (rowsByCause.get(cause) ?? 0), 0);
    left -= removed;
    if (removed > 0 && left <= 0) throw new InputError(whenEmpty);
    return removed === 0 && whenIdle !== undefined ? [whenIdle] : [];
  });
}
