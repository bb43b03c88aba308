import type { Attribute, AttributeValue, Field } from '../config/domain.js';
import { numberOf } from '../tables/amounts.js';
import { nameKey } from '../tables/columns.js';
import { parseBoolean, plainCode, whyNotANumber } from '../tables/numbers.js';
import type { Table } from '../tables/table.js';

/** Turns a cell into an application's value, or says what is wrong with it. */
export type ValueReader = (given: string | number) => AttributeValue | { readonly fault: string };

type Listed = readonly { readonly value: AttributeValue; readonly aliases: readonly string[] }[];

/** Finds a listed value by any of its spellings. */
export function listedValues(values: Listed): (given: string | number) => AttributeValue | undefined {
  const spellings = values.flatMap(({ value, aliases }) =>
    [...aliases, String(value)].map((spelling) => [spelling, value] as const),
  );
  const exact = new Map(spellings);
  // Punctuation matters in a number: 3.1 is not the code 31.
  const keyOf = (text: string): string => (/\p{L}/u.test(text) ? nameKey(text) : plainCode(text));
  const loose = new Map(spellings.map(([spelling, value]) => [keyOf(spelling), value]));
  return (given) => exact.get(String(given)) ?? loose.get(keyOf(String(given)));
}

/** By a field's unit: what may follow a number, and how many of the unit it stands for. */
const SUFFIXES: readonly { unit: RegExp; suffix: RegExp; worth: number }[] = [
  { unit: /^months$/, suffix: /[\s-]*(months?|mos?|mths?|m)\.?$/i, worth: 1 },
  { unit: /^months$/, suffix: /[\s-]*(years?|yrs?|y)\.?$/i, worth: 12 },
  { unit: /^years$/, suffix: /[\s-]*(years?|yrs?|y)\.?$/i, worth: 1 },
  { unit: /^percent$/, suffix: /\s*(percent|pct)$/i, worth: 1 },
  { unit: /^US dollars/, suffix: /\s*dollars$/i, worth: 1 },
  { unit: /^US dollars/, suffix: /\s*k$/i, worth: 1000 },
  { unit: /^miles/, suffix: /\s*(miles|mi)$/i, worth: 1 },
];
const LONGEST_QUANTITY = 40;

/** Such as `36 months`, `30 years` or `$255k`, in the field's own unit. */
function quantityOf(text: string, unit: string, table: Table): number | undefined {
  if (text.length > LONGEST_QUANTITY) return undefined;
  const found = SUFFIXES.find((it) => it.unit.test(unit) && it.suffix.test(text));
  const count = found && numberOf(text.replace(found.suffix, ''), table);
  return found && count !== undefined ? Number((count * found.worth).toPrecision(12)) : undefined;
}

function numberReader(
  { min, max, unit = '' }: Extract<Field, { type: 'number' }>,
  table: Table,
): ValueReader {
  return (given) => {
    const value = numberOf(given, table) ?? quantityOf(String(given), unit, table);
    if (value === undefined) return { fault: whyNotANumber(String(given), table.decimalMark) };
    if (min !== undefined && value < min) return { fault: `is below ${min}` };
    return max !== undefined && value > max ? { fault: `is above ${max}` } : value;
  };
}

export function fieldReader(field: Field, table: Table): ValueReader {
  switch (field.type) {
    case 'number':
      return numberReader(field, table);
    case 'boolean':
      return (given) => parseBoolean(String(given)) ?? { fault: 'is neither yes nor no' };
    case 'choice': {
      const find = listedValues(field.choices);
      return (given) => find(given) ?? given;
    }
    case 'text':
      return String;
  }
}

/** An applicant's own value need not be one that audits try, so an unlisted one is kept as it is. */
export function attributeReader({ values, reference }: Attribute, table: Table): ValueReader {
  const find = listedValues(values);
  if (typeof reference === 'number') return (given) => numberOf(given, table) ?? find(given) ?? given;
  if (typeof reference === 'boolean') return (given) => find(given) ?? parseBoolean(String(given)) ?? given;
  return (given) => find(given) ?? given;
}

/** A column that the domain does not know stays text, unless it is a number that would be written back the same. */
export const keptReader: ValueReader = (given) =>
  Number.isFinite(Number(given)) && String(Number(given)) === given ? Number(given) : given;
