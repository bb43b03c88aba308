import { InputError } from '../support/errors.js';
import { middleOf, positiveSample } from '../tables/amounts.js';
import { quoted } from '../tables/columns.js';
import type { Table } from '../tables/table.js';
import type { CaseColumn } from './case-columns.js';

export const LARGEST_LIKELY_FRACTION = 1.5;
const LEAST_LIKELY_DOLLARS = 1000;
/** An amount this many times under its column's middle value is taken to be in thousands. */
const FAR_UNDER = 100;

/** A number that is likely to be in another unit than its field's. */
interface Doubt {
  /** The sign with which a cell shows that it means what it says. */
  readonly sign: RegExp;
  /** Why the whole column cannot be taken as it stands. Its numbers above zero come in rising order. */
  ofColumn(name: string, values: readonly number[]): string | undefined;
  ofCell(value: number, middle: number): string | undefined;
}

const inPercent = (fraction: number): number => Number((fraction * 100).toPrecision(12));

const fractions: Doubt = {
  sign: /%$/,
  ofColumn(_name, values) {
    const example = values.find((value) => value < 1);
    if (example === undefined || values.some((value) => value > LARGEST_LIKELY_FRACTION)) return undefined;
    const percent = inPercent(example);
    return `is read in percent, but looks like a fraction. Write ${percent} for ${percent}%, or ${example}% if that is what ${example} means.`;
  },
  ofCell: (value, middle) =>
    value < LARGEST_LIKELY_FRACTION && middle > 10 * LARGEST_LIKELY_FRACTION
      ? `looks like a fraction among percents: write ${inPercent(value)}, or ${value}% if that is what it means`
      : undefined,
};

const thousands: Doubt = {
  sign: /\$|usd/i,
  ofColumn(name, values) {
    const middle = middleOf(values) ?? Infinity;
    if (values.length < 2 || middle >= LEAST_LIKELY_DOLLARS) return undefined;
    return (
      `is read in dollars, but its middle value is ${middle}. If it is in thousands, name the column ` +
      `${quoted(`${name}_000s`)}. If not, write $${middle}.`
    );
  },
  ofCell: (value, middle) =>
    value < LEAST_LIKELY_DOLLARS && value * FAR_UNDER < middle
      ? `looks like thousands among dollars: write ${value * 1000}, or $${value} if that is what it means`
      : undefined,
};

function doubtFor(unit = ''): Doubt | undefined {
  if (unit === 'percent') return fractions;
  return unit.startsWith('US dollars') ? thousands : undefined;
}

/**
 * A number in the wrong unit would be audited without complaint, and the result would mean nothing. A doubtful
 * column is refused, and a doubtful cell rejects its row.
 */
export function withUnitCheck(column: CaseColumn, table: Table): CaseColumn {
  const { field, variable, toValue } = column;
  const doubt = doubtFor(field?.unit);
  if (!doubt) return column;
  const values = positiveSample(variable, table);
  const isSigned = table.sample.some((cells) => doubt.sign.test(String(variable.read(cells))));
  const fault = isSigned ? undefined : doubt.ofColumn(variable.name, values);
  if (fault !== undefined) throw new InputError(`${table.name}: ${quoted(variable.name)} ${fault}`);

  const middle = middleOf(values) ?? 0;
  return {
    ...column,
    toValue(given) {
      const value = toValue(given);
      if (typeof value !== 'number' || value <= 0 || doubt.sign.test(String(given))) return value;
      const fault = doubt.ofCell(value, middle);
      return fault === undefined ? value : { fault };
    },
  };
}
