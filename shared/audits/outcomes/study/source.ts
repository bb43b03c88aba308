import { InputError } from '../../../support/errors.js';
import { numberOf } from '../../../tables/amounts.js';
import { findColumn, nameKey, quoted, requireColumn } from '../../../tables/columns.js';
import { hmdaCharge } from '../../../tables/hmda/charges.js';
import { hmdaDialect, type HmdaDialect } from '../../../tables/hmda/dialect.js';
import { hmdaFields } from '../../../tables/hmda/fields.js';
import { plainCode, whyNotANumber } from '../../../tables/numbers.js';
import type { Cells, Table } from '../../../tables/table.js';
import { columnVariable, type Variable } from '../../../tables/variable.js';

const LEAST_NUMERIC_SHARE = 0.9;

/** Matched against `nameKey`. Places have numbers for names. */
const PLACE_OR_CODE = /zip|zcta|postal|fips|censustract|^tract$|county|msamd$|code$/;

/** Nearly all else in an HMDA file is a code. */
const HMDA_QUANTITY =
  /income|amount|ratio|value|rate|costs|fees|charges|points|credits|term$|period|score$|age$|population|^tract/;

export interface Predictor extends Variable {
  readonly isNumeric: boolean;
}

/** Cells that differ only in case, spacing or a trailing `.0` hold the same value. */
export const valueKey = (value: string | number): string =>
  plainCode(String(value).trim()).normalize().toLowerCase().replace(/\s+/g, ' ');

const MOST_REMEMBERED = 1000;

/** Works out the meaning of each distinct cell once. */
export function remembering<T>(meaningOf: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    const meaning = known.get(text) ?? meaningOf(text);
    if (known.size < MOST_REMEMBERED) known.set(text, meaning);
    return meaning;
  };
}

/** A table's variables by name. In an HMDA file, a column with bands, sentinels or thousands is read through them. */
export class Source {
  readonly dialect: HmdaDialect | undefined;
  readonly hmda: Partial<ReturnType<typeof hmdaFields>>;

  constructor(
    readonly table: Table,
    private readonly categorical: readonly string[],
    readonly isProcedure1: boolean,
  ) {
    this.dialect = hmdaDialect(table);
    this.hmda = this.dialect === undefined ? {} : hmdaFields(table, this.dialect);
    for (const name of categorical) this.variable(name);
  }

  variable(name: string): Variable {
    const key = nameKey(name);
    const isColumn = this.table.columns.some((column) => nameKey(column) === key);
    for (const [field, variable] of Object.entries<Variable | undefined>(this.hmda)) {
      if (variable === undefined) continue;
      if (nameKey(variable.name) === key || (!isColumn && nameKey(field) === key)) return variable;
    }
    const index = requireColumn(this.table, name);
    const column = this.table.columns[index] ?? name;
    const charge = this.dialect === undefined || this.isProcedure1 ? undefined : hmdaCharge(column, index);
    return charge ?? columnVariable(column, index);
  }

  /** What an option that is keyed by column says of this one, in any spelling of its name. */
  settingFor<T>(name: string, byColumn: Readonly<Record<string, T>> = {}): T | undefined {
    return Object.entries(byColumn).find(([column]) => this.variable(column).name === name)?.[1];
  }

  /** The first of these columns that the table has. */
  firstOf(names: readonly string[]): Variable | undefined {
    const name = names.find((each) => findColumn(this.table, each) !== undefined);
    return name === undefined ? undefined : this.variable(name);
  }

  /** A row's value, even one such as `NA` that usually stands for nothing. */
  textOf(variable: Variable, cells: Cells): string {
    const value = variable.read(cells);
    if (value !== undefined) return String(value);
    return this.isProcedure1 ? '' : (cells[variable.sources[0] ?? -1] ?? '');
  }

  /** The values in the table's first rows, without the missing ones. */
  sampleOf(variable: Variable): (string | number)[] {
    return this.table.sample.flatMap((cells) => variable.read(cells) ?? []);
  }

  holdsNumbers(variable: Variable): boolean {
    const sample = this.sampleOf(variable);
    const numbers = sample.filter((value) => numberOf(value, this.table) !== undefined);
    return numbers.length >= sample.length * LEAST_NUMERIC_SHARE;
  }

  quantity(name: string): Predictor {
    const variable = this.variable(name);
    if (this.holdsNumbers(variable)) return { ...variable, isNumeric: true };
    const example = this.sampleOf(variable).find((value) => numberOf(value, this.table) === undefined);
    const text = String(example);
    throw new InputError(
      `${quoted(variable.name)} must hold numbers, but ${quoted(text)} ${whyNotANumber(text, this.table.decimalMark)}.`,
    );
  }

  predictor(name: string): Predictor {
    const variable = this.variable(name);
    const key = nameKey(variable.name);
    const isCode =
      this.categorical.some((each) => this.variable(each).name === variable.name) ||
      PLACE_OR_CODE.test(key) ||
      (this.dialect !== undefined && !HMDA_QUANTITY.test(key) && this.hasOnlyShortCodes(variable));
    return { ...variable, isNumeric: !isCode && this.holdsNumbers(variable) };
  }

  private hasOnlyShortCodes(variable: Variable): boolean {
    return this.sampleOf(variable).every((value) => /^(\d\d?|1111)$/.test(valueKey(value)));
  }
}
