import { InputError } from '../support/errors.js';
import { middleOf, positiveSample } from '../tables/amounts.js';
import { listed, quoted } from '../tables/columns.js';
import type { Table } from '../tables/table.js';
import type { CaseColumn } from './case-columns.js';
import { listedValues } from './case-values.js';

const LARGEST_LIKELY_FRACTION = 1.5;
const LEAST_ROWS_TO_JUDGE_UNITS = 5;
const LEAST_MIDDLE_DOLLARS = 1000;

function refuseFractions({ variable }: CaseColumn, table: Table): void {
  const values = positiveSample(variable, table);
  const example = values.find((value) => value < 1);
  if (example === undefined || values.some((value) => value > LARGEST_LIKELY_FRACTION)) return;
  if (table.sample.some((cells) => String(variable.read(cells)).endsWith('%'))) return;
  const percent = Number((example * 100).toPrecision(12));
  throw new InputError(
    `${table.name}: ${quoted(variable.name)} is read in percent, but looks like a fraction. ` +
      `Write ${percent} for ${percent}%, or ${example}% if that is what ${example} means.`,
  );
}

function refuseThousands({ variable }: CaseColumn, table: Table): void {
  const values = positiveSample(variable, table);
  const middle = middleOf(values) ?? Infinity;
  if (values.length < LEAST_ROWS_TO_JUDGE_UNITS || middle >= LEAST_MIDDLE_DOLLARS) return;
  throw new InputError(
    `${table.name}: ${quoted(variable.name)} is read in dollars a year, but its middle value is ${middle}. ` +
      `If it is in thousands, name the column ${quoted(`${variable.name}_000s`)}.`,
  );
}

/** A column in the wrong unit would be audited without complaint, and the result would mean nothing. */
export function refuseDoubtfulUnits(columns: readonly CaseColumn[], table: Table): void {
  for (const column of columns) {
    if (column.field?.unit === 'percent') refuseFractions(column, table);
    if (column.field?.unit === 'US dollars a year') refuseThousands(column, table);
  }
}

export function unlistedChoiceWarnings(columns: readonly CaseColumn[], table: Table): string[] {
  return columns.flatMap(({ field, variable }) => {
    if (field?.type !== 'choice') return [];
    const find = listedValues(field.choices);
    const given = new Set(table.sample.flatMap((cells) => variable.read(cells) ?? []));
    const unlisted = [...given].filter((value) => find(value) === undefined).map(String);
    if (unlisted.length === 0) return [];
    const choices = field.choices.map(({ value }) => value).join(', ');
    return [
      `${quoted(variable.name)} has ${listed(unlisted)}, passed on unchanged. The known values are ${choices}.`,
    ];
  });
}
