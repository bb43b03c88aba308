import { InputError } from '../../support/errors.js';
import type { NamedFile } from '../bytes.js';
import type { Reading, TableContent } from '../table.js';
import { readLines } from '../text.js';
import { dataRecords, findLayout, requireHeader, titleWarnings } from './grid.js';
import { NO_DELIMITER, SPACES, splitRecords } from './split-records.js';

/** On a tie the earlier wins: a comma is the likeliest to turn up inside cells. */
export const DELIMITERS = ['\t', '|', ';', ','];
/** The rest may be titles, footnotes and broken rows. */
const LEAST_REGULAR = 0.4;
/** Any sentence has spaces, so they must split almost every row alike. */
const LEAST_REGULAR_WITH_SPACES = 0.9;

const splits = ({ layout }: Reading): boolean =>
  layout.columns.length > 1 || (layout.paddedWidths[0] ?? 0) > 1;
const fits = (reading: Reading): boolean => splits(reading) && reading.layout.regular >= LEAST_REGULAR;

/** Papa Parse looks at ten rows, and titles mislead it, so it starts at the header. */
async function guess(lines: readonly string[], rivals: readonly Reading[]): Promise<Reading | undefined> {
  if (rivals.length < 2) return rivals[0];
  const { default: papa } = await import('papaparse');
  const top = Math.min(...rivals.map(({ layout }) => layout.headerLine));
  const { meta, errors } = papa.parse(lines.slice(top - 1).join('\n'), {
    delimitersToGuess: rivals.map(({ delimiter }) => delimiter),
    newline: '\n',
    skipEmptyLines: true,
    preview: 1,
  });
  const isUnsure = errors.some(({ code }) => code === 'UndetectableDelimiter');
  return rivals.find(({ delimiter }) => isUnsure || delimiter === meta.delimiter);
}

/** A header that has known names settles it. Otherwise the delimiter is guessed. */
async function bestReading(
  lines: readonly string[],
  knownKeys: ReadonlySet<string>,
): Promise<Reading | undefined> {
  async function readWith(delimiter: string, hasQuoting = true): Promise<Reading | undefined> {
    const layout = await findLayout(() => splitRecords([lines], delimiter, hasQuoting), knownKeys);
    return layout && { delimiter, hasQuoting, layout };
  }
  // HMDA's pipe-delimited files have no quoting, so a quotation mark in an address is only text.
  const hmda = await readWith('|', false);
  if (hmda?.layout.known === Infinity) return hmda;

  const readings = (await Promise.all(DELIMITERS.map((delimiter) => readWith(delimiter))))
    .filter((reading) => reading !== undefined)
    .filter(splits);
  const whole = await readWith(NO_DELIMITER);
  // The name of a whole line has no punctuation left, so `loan,amount` must not pass for `loan amount`.
  const isOneKnownColumn = whole?.layout.known === 1 && !/[\t|;,]/.test(whole.layout.columns[0] ?? '');
  const most = Math.max(...readings.map(({ layout }) => layout.known), 0);
  if (most === 0 && isOneKnownColumn) return whole;

  const likeliest = readings.filter(({ layout }) => layout.known === most);
  const fitting = likeliest.filter(fits);
  const headed = fitting.filter(({ layout }) => !layout.lacksHeader);
  const guessed = await guess(lines, headed.length > 0 ? headed : fitting);
  if (guessed !== undefined || most > 0) return guessed ?? likeliest[0];
  const spaced = await readWith(SPACES);
  if (spaced && splits(spaced) && spaced.layout.regular >= LEAST_REGULAR_WITH_SPACES) return spaced;
  return likeliest.find(({ layout }) => layout.titleLines.length === 0) ?? whole;
}

/** `head` is the start of the file's text, in whole lines. */
export async function openDelimited(
  file: NamedFile & { readonly gzip: boolean },
  head: readonly string[],
  knownKeys: ReadonlySet<string>,
): Promise<TableContent> {
  // Excel's `sep=;` line is no part of the table.
  const reading = await bestReading(
    head.map((line, index) => (index === 0 && /^"?sep=.\W*$/i.test(line) ? '' : line)),
    knownKeys,
  );
  if (reading === undefined) throw new InputError(`${file.name} is empty.`);
  const { delimiter, hasQuoting, layout } = reading;
  requireHeader(file.name, layout);
  const { path, gzip, encoding } = file;
  // DuckDB reads UTF-8, and has its own way of counting lines to skip, which agrees with ours only this far.
  const isPlain =
    DELIMITERS.includes(delimiter) &&
    new TextDecoder(encoding).encoding === 'utf-8' &&
    layout.headerLine <= 1 &&
    !layout.columns.some((name) => name.includes('\n'));
  return {
    format: 'delimited',
    columns: layout.columns,
    records: dataRecords(() => splitRecords(readLines(file), delimiter, hasQuoting), layout, false),
    usualDecimalMark: delimiter === ';' ? undefined : '.',
    reading,
    warnings: titleWarnings(layout),
    directScan: isPlain
      ? { type: 'delimited', path, gzip, delimiter, hasQuoting, linesBeforeData: layout.headerLine }
      : undefined,
  };
}
