import { InputError } from '../../support/errors.js';
import type { NamedFile } from '../bytes.js';
import type { TableContent } from '../table.js';
import { readLines } from '../text.js';
import { dataRecords, findLayout, titleWarnings, type Layout } from './grid.js';
import { NO_DELIMITER, splitRecords } from './split-records.js';

/** On a tie the earlier wins: a comma is the likeliest to turn up inside cells. */
const DELIMITERS = ['\t', '|', ';', ','];

interface Reading {
  readonly delimiter: string;
  readonly layout: Layout;
}

/** A header that has known names settles it. Otherwise the delimiter is the one that gives the most even rows. */
async function bestReading(
  lines: readonly string[],
  knownKeys: ReadonlySet<string>,
): Promise<Reading | undefined> {
  const readings: Reading[] = [];
  for (const delimiter of [...DELIMITERS, NO_DELIMITER]) {
    const layout = await findLayout(() => splitRecords([lines], delimiter), knownKeys);
    if (layout === undefined) continue;
    const splits = layout.columns.length > 1 || (layout.paddedWidths[0] ?? 0) > 1;
    if (splits || delimiter === NO_DELIMITER) readings.push({ delimiter, layout });
  }
  const evenness = ({ delimiter, layout }: Reading): number => {
    if (delimiter !== NO_DELIMITER)
      return layout.titleLines.length === 0 ? layout.regular + 0.5 : layout.regular;
    // Any text reads evenly as one column, so that is believed only when no delimiter does tolerably.
    const headerSplits = readings.some(
      (other) => other.delimiter !== delimiter && other.layout.titleLines.length === 0,
    );
    return headerSplits ? 0 : layout.sampled * 0.4;
  };
  // The name of a whole line has no punctuation left, so `loan,amount` must not pass for `loan amount`.
  const known = ({ delimiter, layout }: Reading): number =>
    delimiter === NO_DELIMITER && /[\t|;,]/.test(layout.columns[0] ?? '') ? 0 : Math.min(layout.known, 1000);
  return readings.sort((a, b) => known(b) - known(a) || evenness(b) - evenness(a))[0];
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
  const { delimiter, layout } = reading;
  const { path, gzip } = file;
  // DuckDB has its own way of counting lines to skip, which agrees with ours only this far.
  const isPlain =
    delimiter !== NO_DELIMITER &&
    layout.headerLine <= 1 &&
    !layout.columns.some((name) => name.includes('\n'));
  return {
    format: 'delimited',
    columns: layout.columns,
    records: dataRecords(() => splitRecords(readLines(file), delimiter), layout, false),
    usualDecimalMark: delimiter === ';' ? undefined : '.',
    warnings: titleWarnings(layout),
    directScan: isPlain
      ? { type: 'delimited', path, gzip, delimiter, linesBeforeData: layout.headerLine }
      : undefined,
  };
}
