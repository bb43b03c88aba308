import { daySchema } from '../support/dates.js';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** Slashes are read as in the United States, and dots as in Europe. */
const SPELLINGS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)/,
  /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4}|\d\d)/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})/,
  /^(?<day>\d\d?)[- ](?<month>[a-z]{3,9})\.?[- ](?<year>\d{4}|\d\d)/,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})/,
].map(({ source }) => new RegExp(`${source}(?:$|(?:t|,? )\\d\\d?:\\d\\d)`));

/** The day that a cell names, as YYYY-MM-DD. A time after it is ignored. */
export function readDay(text: string): string | undefined {
  const plain = text.trim().toLowerCase();
  const found = SPELLINGS.map((spelling) => spelling.exec(plain)?.groups).find(Boolean);
  const { year = '', month = '', day = '' } = found ?? {};
  const number = /^\d/.test(month) ? month : String(MONTHS.indexOf(month.slice(0, 3)) + 1);
  return daySchema.safeParse(`${year.padStart(4, '20')}-${number.padStart(2, '0')}-${day.padStart(2, '0')}`)
    .data;
}
