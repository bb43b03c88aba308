import { InputError } from '../../support/errors.js';
import type { NamedFile } from '../bytes.js';
import { listed, quoted } from '../columns.js';
import { MAX_RECORD_LENGTH, MAX_SHEET_COLUMNS, tooLong } from '../limits.js';
import type { RawRecord, TableContent } from '../table.js';
import { dataRecords, findLayout, requireHeader, titleWarnings } from './grid.js';
import { parsePart, readWorkbook, type Workbook } from './workbook.js';

const DAY = 86_400_000;
const MAX_COLUMN_LETTERS = 3;

/** `C7` is in column 2, counting from 0. */
function columnOf(address: string): number {
  const letters = address.replace(/\d+$/, '').slice(0, MAX_COLUMN_LETTERS);
  return Array.from(letters).reduce((index, letter) => index * 26 + parseInt(letter, 36) - 9, 0) - 1;
}

/** A cell's text as the user sees it: 0.42 formatted as a percentage is `42%`. */
function cellText(raw: string, type: string | undefined, style: number, workbook: Workbook): string {
  if (raw === '') return '';
  if (type === 'b') return raw === '1' ? 'TRUE' : 'FALSE';
  if (type !== undefined && type !== 'n') {
    const text = type === 's' ? (workbook.strings[Number(raw)] ?? '') : raw;
    return text.replaceAll('_x000D_', '').trim();
  }
  const shown = (value: number): string =>
    String(Number.isInteger(value) ? value : Number(value.toPrecision(15))).replace(
      '.',
      workbook.decimalMark,
    );
  if (workbook.styles[style] === 'percent') return `${shown(Number(raw) * 100)}%`;
  if (workbook.styles[style] !== 'date') return /^\d+$/.test(raw) ? raw : shown(Number(raw));
  const epoch = workbook.datesFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const date = new Date(epoch + Math.round(Number(raw) * DAY));
  return Number.isNaN(date.getTime()) ? raw : date.toISOString().replace(/T00:00:00\.000Z$/, '');
}

async function* readSheet(file: NamedFile, part: string, workbook: Workbook): AsyncGenerator<RawRecord[]> {
  let records: RawRecord[] = [];
  let cells: string[] = [];
  let cell = { column: 0, type: undefined as string | undefined, style: 0, raw: '' };
  let [line, rowLength, inValue] = [0, 0, false];
  const pieces = parsePart(file, part, {
    open(name, { r, t, s }) {
      inValue = name === 'v' || name === 't';
      if (name === 'row') [line, rowLength, cells] = [r === undefined ? line + 1 : Number(r), 0, []];
      if (name !== 'c') return;
      cell = {
        column: r === undefined ? cells.length : columnOf(r),
        type: t,
        style: Number(s ?? 0),
        raw: '',
      };
    },
    text(text) {
      if (inValue) cell.raw += text;
      if ((rowLength += text.length) > MAX_RECORD_LENGTH) throw tooLong(file, 'row');
    },
    close(name) {
      inValue = false;
      if (name === 'row') records.push({ line, cells });
      if (name !== 'c') return;
      if (cell.column >= MAX_SHEET_COLUMNS)
        throw new InputError(`${file.name} has a cell past XFD, the last column, in row ${line}.`);
      while (cells.length < cell.column) cells.push('');
      cells[cell.column] = cellText(cell.raw, cell.type, cell.style, workbook);
    },
  });
  try {
    while ((await pieces.next()).done !== true) {
      yield records;
      records = [];
    }
  } finally {
    await pieces.return(undefined);
  }
}

/** Reads the sheet whose header has the most known names or, when none has any, the largest. */
export async function openXlsx(file: NamedFile, knownKeys: ReadonlySet<string>): Promise<TableContent> {
  const workbook = await readWorkbook(file);
  const tables = [];
  for (const { name, part } of workbook.sheets) {
    const records = (): AsyncIterable<RawRecord[]> => readSheet(file, part, workbook);
    const layout = await findLayout(records, knownKeys);
    if (layout !== undefined)
      tables.push({ name, records, layout, size: layout.sampled * layout.columns.length });
  }
  const [best, ...others] = tables.sort((a, b) => b.layout.known - a.layout.known || b.size - a.size);
  if (best === undefined) throw new InputError(`${file.name} is empty.`);

  const { known } = best.layout;
  const rivals = others.filter(({ layout }) => known > 0 && layout.known === known && layout.sampled > 1);
  if (rivals.length > 0) {
    const names = listed([best, ...rivals].map(({ name }) => name));
    throw new InputError(`${file.name} has more than one sheet that could be meant: ${names}. Keep one.`);
  }
  requireHeader(file.name, best.layout);
  const unread = others.map(({ name }) => name);
  return {
    format: 'xlsx',
    columns: best.layout.columns,
    records: dataRecords(best.records, best.layout, true),
    usualDecimalMark: workbook.decimalMark,
    warnings: [
      ...(unread.length === 0 ? [] : [`Read the sheet ${quoted(best.name)}, and not ${listed(unread)}.`]),
      ...titleWarnings(best.layout),
    ],
  };
}
