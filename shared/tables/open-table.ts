import { InputError } from '../support/errors.js';
import { isGzip, isParquet, isZip, readSignature, type NamedFile } from './bytes.js';
import { nameKey } from './columns.js';
import { openDelimited } from './formats/delimited.js';
import { openRows } from './formats/objects.js';
import { detectDecimalMark } from './numbers.js';
import type { Cells, RawRecords, Table, TableContent, TableRow, TableSource } from './table.js';
import { readTextChunks, UNMARKED_UTF_16 } from './text.js';

const HEAD_LENGTH = 256 * 1024;
export const SAMPLED_ROWS = 500;
/** A bracket, a comment or a code fence. */
const MAY_BE_JSON = /^[[{/#`]/;

export interface TableOptions {
  /** Names that the caller will look for. They tell the header from a title, and one column from several. */
  readonly knownColumns?: readonly string[];
}

export async function readHead(file: NamedFile): Promise<string[]> {
  let head = '';
  for await (const text of readTextChunks(file)) {
    head += text;
    if (head.length < HEAD_LENGTH) continue;
    const lines = head.slice(0, HEAD_LENGTH).split('\n');
    return lines.length > 1 ? lines.slice(0, -1) : lines;
  }
  return head.split('\n');
}

function refuseOtherContent(name: string, start: string): void {
  if (start.startsWith('%PDF')) throw new InputError(`${name} is a PDF, not a table.`);
  if (/^<(!doctype|html|\?xml|table)/i.test(start))
    throw new InputError(`${name} is HTML or XML, not a table.`);
  // oxlint-disable-next-line no-control-regex -- these are the mark of a binary file
  if ((start.match(/[\0-\x08]/g)?.length ?? 0) > start.length / 100) {
    throw new InputError(
      `${name} is not a table. Use CSV, TSV, JSON, JSON Lines, xlsx or Parquet. ${UNMARKED_UTF_16}`,
    );
  }
}

async function openFile(file: NamedFile, knownKeys: ReadonlySet<string>): Promise<TableContent> {
  const signature = await readSignature(file);
  if (isZip(signature)) return (await import('./formats/xlsx.js')).openXlsx(file, knownKeys);
  if (isParquet(signature)) return (await import('./formats/parquet.js')).openParquet(file);
  if (signature.startsWith('\xd0\xcf\x11\xe0')) {
    throw new InputError(
      `${file.name} is an old or password-protected Office file. Save it as .xlsx or CSV.`,
    );
  }
  const head = await readHead(file);
  const start = head.slice(0, 100).join('\n').trimStart();
  refuseOtherContent(file.name, start.slice(0, 1000));
  const json = MAY_BE_JSON.test(start)
    ? await (await import('./formats/json.js')).openJson(file, head)
    : undefined;
  return json ?? openDelimited({ ...file, gzip: isGzip(signature) }, head, knownKeys);
}

async function sampleOf({ records }: TableContent): Promise<{ sample: Cells[]; seen: number }> {
  const sample: Cells[] = [];
  let seen = 0;
  for await (const batch of records()) {
    for (const record of batch) {
      if ('cells' in record) sample.push(record.cells);
      if (++seen === SAMPLED_ROWS) return { sample, seen };
    }
  }
  return { sample, seen };
}

export function numbered(records: RawRecords): Pick<Table, 'rows' | 'batches'> {
  async function* batches(): AsyncGenerator<TableRow[]> {
    let number = 0;
    for await (const batch of records()) {
      yield batch.map((record) =>
        'cells' in record
          ? { line: record.line, number: ++number, cells: record.cells }
          : { ...record, number: ++number },
      );
    }
  }
  async function* rows(): AsyncGenerator<TableRow> {
    for await (const batch of batches()) yield* batch;
  }
  return { rows: { [Symbol.asyncIterator]: rows }, batches: { [Symbol.asyncIterator]: batches } };
}

/**
 * Opens a table in any supported format, judging by its content. Blank rows are passed over, and every other
 * row comes through, as cells or as a problem. A source that is no table, or has no rows, is an `InputError`.
 */
export async function openTable(source: TableSource, options: TableOptions = {}): Promise<Table> {
  const name = source.type === 'path' ? source.name : 'The input';
  const knownKeys = new Set(options.knownColumns?.map(nameKey));
  const content = await (source.type === 'path' ? openFile(source, knownKeys) : openRows(name, source.rows));
  const { format, columns, records, usualDecimalMark, warnings = [], directScan, reading } = content;
  const { sample, seen } = await sampleOf(content);
  if (seen === 0) throw new InputError(`${name} has a header but no rows.`);

  // The other formats store numbers as numbers, so they know which mark they hand them over with.
  const shownMark = format === 'delimited' ? detectDecimalMark(sample.flat()) : undefined;
  return {
    name,
    format,
    columns,
    decimalMark: shownMark ?? usualDecimalMark,
    sample,
    warnings,
    directScan,
    reading,
    ...numbered(records),
  };
}
