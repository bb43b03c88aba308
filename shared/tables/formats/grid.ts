import { commonest } from '../../stats/averages.js';
import { InputError } from '../../support/errors.js';
import { listed, nameKey } from '../columns.js';
import { headerlessColumns } from '../hmda/layouts.js';
import type { Cells, Layout, RawRecord, RawRecords } from '../table.js';

const SAMPLED_RECORDS = 200;
const MAX_TITLE_ROWS = 30;

interface Filled {
  readonly line: number;
  readonly cells: Cells;
}

/** The first cell of a row that sums the others. */
export const isTotalLabel = (cell = ''): boolean => /^(grand |sub-?)?totals?:?$/i.test(cell);

const isBlank = (cells: Cells): boolean => cells.every((cell) => cell === '');
const isNumeric = (cell = ''): boolean => /^[\d.,-]+$/.test(cell);
const filledCount = (cells: Cells): number => cells.filter((cell) => cell !== '').length;
const usedWidth = (cells: Cells): number => cells.findLastIndex((cell) => cell !== '') + 1;

async function sampleOf(records: RawRecords): Promise<Filled[]> {
  const sample: Filled[] = [];
  for await (const batch of records()) {
    for (const record of batch) {
      if ('cells' in record && !isBlank(record.cells)) sample.push(record);
      if (sample.length === SAMPLED_RECORDS) return sample;
    }
  }
  return sample;
}

/** The first row with the most known names. Failing that, the first that is too full to be a title. */
function headerIndex(sample: readonly Filled[], knownIn: (cells: Cells) => number): number {
  const counts = sample.map(({ cells }) => filledCount(cells));
  const usual = counts.toSorted((a, b) => a - b)[Math.floor(counts.length * 0.75)] ?? 0;
  const top = sample.slice(0, MAX_TITLE_ROWS);
  const isFull = ({ cells }: Filled): boolean =>
    // pandas leaves the name of its index empty.
    filledCount(cells) + (cells[0] === '' && cells[1] !== '' && usual === 2 ? 1 : 0) > usual / 2;
  const known = top.map((record, index) => (index === 0 || isFull(record) ? knownIn(record.cells) : 0));
  const most = Math.max(...known);
  if (most > 0) return known.indexOf(most);
  const isAsWideAsData = ({ cells }: Filled): boolean => usedWidth(cells) >= usual;
  const first = Math.max(0, top.findIndex(isFull));
  const next = top[first + 1];
  const isTitle =
    next !== undefined &&
    !top.slice(first, first + 1).some(isAsWideAsData) &&
    isAsWideAsData(next) &&
    !next.cells.some(isNumeric);
  return isTitle ? first + 1 : first;
}

/** A name reads as data if its column has the same value, or if both are numbers. A known name raises the bar. */
function readsAsData(header: Cells, rows: readonly Cells[], known: number): boolean {
  if (header.length < 2 || known >= header.length || rows.length < 2) return false;
  // Joined files repeat their header whole.
  const others = rows.filter((cells) => header.some((name, at) => cells[at] !== name));
  const alike = header.filter(
    (name, at) =>
      others.filter((cells) => (isNumeric(name) ? isNumeric(cells[at]) : cells[at] === name)).length > 1,
  );
  return others.length === 0 || alike.length >= (known > 0 ? header.length : header.length / 2);
}

export function requireHeader(name: string, { lacksHeader, headerLine, columns }: Layout): void {
  if (!lacksHeader) return;
  throw new InputError(
    `${name} has no header: line ${headerLine} reads as data (${listed(columns)}). Add a first line that names the columns.`,
  );
}

export async function findLayout(
  records: RawRecords,
  knownKeys: ReadonlySet<string>,
): Promise<Layout | undefined> {
  const sample = await sampleOf(records);
  const knownIn = (cells: Cells): number =>
    new Set(cells.map(nameKey).filter((key) => knownKeys.has(key))).size;
  // A tie goes to the widest.
  const usualWidth = commonest(sample.map(({ cells }) => cells.length).sort((a, b) => b - a)) ?? 0;

  const fixed = headerlessColumns(sample.map(({ cells }) => cells));
  const index = fixed === undefined ? headerIndex(sample, knownIn) : fixed.firstDataRow - 1;
  const header = fixed?.columns ?? sample[index]?.cells;
  if (header === undefined) return undefined;

  const columns = header
    .slice(0, usedWidth(header))
    .map((name, at) => (name === '' ? `column ${at + 1}` : name));
  const below = sample.slice(Math.max(0, index)).map(({ cells }) => cells);
  const known = fixed === undefined ? knownIn(header) : Infinity;
  return {
    columns,
    headerLine: sample[index]?.line ?? 0,
    titleLines: sample.slice(0, Math.max(0, index)).map(({ line }) => line),
    known,
    regular:
      below.filter(({ length }) => [header.length, columns.length].includes(length)).length / sample.length,
    lacksHeader: readsAsData(columns, below.slice(1), known),
    sampled: sample.length,
    paddedWidths: [header.length, usualWidth],
  };
}

export const titleWarnings = ({ titleLines, headerLine }: Layout): string[] =>
  titleLines.length === 0
    ? []
    : [`The header is on line ${headerLine}. The text above it was taken for a title.`];

/** The records below the header, each as wide as it. A spreadsheet is `sparse`: it leaves out empty cells. */
export function dataRecords(records: RawRecords, layout: Layout, sparse: boolean): RawRecords {
  const { columns, headerLine, titleLines, paddedWidths } = layout;
  const width = columns.length;
  const repeatsHeader = (cells: Cells): boolean =>
    width > 1 && cells[width - 1] === columns[width - 1] && cells[width - 2] === columns[width - 2];

  // The line that opens a code fence was taken for a title.
  const closesFence = (cells: Cells): boolean =>
    titleLines.length > 0 && cells.length === 1 && cells[0] === '```';

  function fit(record: Filled): RawRecord {
    const { line, cells } = record;
    if (repeatsHeader(cells)) return { line, problem: 'it repeats the header' };
    if (isTotalLabel(cells[0]) && cells.some((cell) => /\d/.test(cell)))
      return { line, problem: 'it is a row of totals' };
    if (cells.length === width) return record;
    const isPadded = cells.length > width && paddedWidths.includes(cells.length);
    if ((sparse || isPadded) && usedWidth(cells) <= width) {
      return { line, cells: columns.map((_, index) => cells[index] ?? '') };
    }
    const count = cells.length === 1 ? '1 cell' : `${cells.length} cells`;
    return { line, problem: `it has ${count} where the header has ${width}` };
  }

  return async function* () {
    for await (const batch of records()) {
      const fitted: RawRecord[] = [];
      for (const record of batch) {
        if (record.line <= headerLine) continue;
        if ('problem' in record) fitted.push(record);
        else if (!isBlank(record.cells) && !closesFence(record.cells)) fitted.push(fit(record));
      }
      yield fitted;
    }
  };
}
