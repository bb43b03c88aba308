import { InputError } from '../../../support/errors.js';
import { quoted } from '../../../tables/columns.js';
import { plainCode } from '../../../tables/numbers.js';
import { mapVariable, type Variable } from '../../../tables/variable.js';
import type { OutcomesOptions } from '../options.js';
import type { Source } from './source.js';

const YEAR_FIRST = /^((?:19|20)\d\d)(?:[-/.](\d\d?)[-/.]\d\d?|(\d\d)\d\d)(?:$|[T ])/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.]((?:19|20)\d\d)(?:$| )/;

const MONTH_NAMED = /^(?:\d\d?[ -])?([a-z]{3})[a-z]*\.?[ -](?:\d\d?,? )?((?:19|20)\d\d)(?:$| )/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** A spreadsheet's count of days, for the years 1982 to 2064. */
const DAY_NUMBER = /^[345]\d{4}(\.\d+)?$/;

/** Which part of a date such as 01/02/2024 is the month, going by the dates that can be read only one way. */
function monthPosition(source: Source, variable: Variable): 1 | 2 {
  const dates = source
    .sampleOf(variable)
    .map((value) => YEAR_LAST.exec(String(value)))
    .filter((date) => date !== null);
  const canBeMonth = (position: number): boolean => dates.every((date) => Number(date[position]) <= 12);
  if (dates[0] !== undefined && canBeMonth(1) === canBeMonth(2)) {
    throw new InputError(
      `${quoted(variable.name)} has dates such as ${quoted(dates[0][0])}, which could have the day or the month ` +
        'first. Write them as 2024-12-31.',
    );
  }
  return canBeMonth(1) ? 1 : 2;
}

function dateOf(text: string, position: 1 | 2): { year: string | undefined; month: number } {
  if (DAY_NUMBER.test(text))
    return dateOf(new Date(Date.UTC(1899, 11, 30 + Number(text))).toISOString(), position);
  const [first, last, named] = [YEAR_FIRST.exec(text), YEAR_LAST.exec(text), MONTH_NAMED.exec(text)];
  const month = MONTHS.indexOf(named?.[1]?.toLowerCase() ?? '') + 1;
  if (month > 0) return { year: named?.[2], month };
  return { year: first?.[1] ?? last?.[3], month: Number(first?.[2] ?? first?.[3] ?? last?.[position]) };
}

/** Dates become their month, quarter or year. Any other value, such as `2024` or `Q1`, is a period as it stands. */
export function periodVariable(source: Source, name: string, unit: OutcomesOptions['periodUnit']): Variable {
  const variable = source.variable(name);
  const position = unit === 'year' ? 1 : monthPosition(source, variable);
  return mapVariable(variable, (value) => {
    const text = plainCode(String(value));
    const { year, month } = dateOf(text, position);
    if (year === undefined || unit === 'year') return year ?? text;
    if (month < 1 || month > 12) return undefined;
    return unit === 'month'
      ? `${year}-${String(month).padStart(2, '0')}`
      : `${year}-Q${Math.ceil(month / 3)}`;
  });
}
