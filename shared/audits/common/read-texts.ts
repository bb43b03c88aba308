import { z } from 'zod';
import { InputError } from '../../support/errors.js';
import { findColumn, listed, nameKey, requireColumn } from '../../tables/columns.js';
import { openTable } from '../../tables/open-table.js';
import { refuseDocument } from '../../tables/plain-text.js';
import type { Table, TableSource } from '../../tables/table.js';
import { readLines, UNMARKED_UTF_16 } from '../../tables/text.js';

/** A text with its other columns, or the reason that a row has none. */
export type TextRow = { readonly id: string; readonly line: number } & (
  { readonly text: string; readonly cell: (name: string) => string } | { readonly problem: string }
);

export interface TextColumns {
  /** The column that the user named. */
  readonly named: string | undefined;
  /** Usual names for the column, the likeliest first. */
  readonly usual: readonly [string, ...string[]];
}

const ID_COLUMNS = ['id', 'caseId', 'textId', 'messageId'];

type NamedPath = Extract<TableSource, { type: 'path' }>;

async function* readPlain(file: NamedPath): AsyncGenerator<TextRow> {
  let line = 0;
  for await (const lines of readLines(file)) {
    for (const text of lines) {
      line++;
      if (text.includes('\0'))
        throw new InputError(`${file.name} is not plain text: line ${line} is binary. ${UNMARKED_UTF_16}`);
      if (text.trim() !== '') yield { id: String(line), line, text, cell: () => '' };
    }
  }
}

function textColumn(table: Table, { named, usual }: TextColumns): number {
  if (named !== undefined) return requireColumn(table, named);
  for (const name of usual) {
    const found = findColumn(table, name);
    if (found !== undefined) return found;
  }
  throw new InputError(
    `${table.name} has no "${usual[0]}" column. It has ${listed(table.columns)}. Name one with --column, or give a .txt file with one on each line.`,
  );
}

async function* readTable(input: TableSource, columns: TextColumns): AsyncGenerator<TextRow> {
  const table = await openTable(input, { knownColumns: ['id', columns.named ?? [], columns.usual].flat() });
  const column = textColumn(table, columns);
  const idColumn = ID_COLUMNS.map((name) => findColumn(table, name)).find((found) => found !== undefined);
  for await (const row of table.rows) {
    const place = { id: String(row.number), line: row.line };
    if ('problem' in row) {
      yield { ...place, problem: row.problem };
      continue;
    }
    const at = (index: number | undefined): string => (index === undefined ? '' : (row.cells[index] ?? ''));
    const named = { ...place, id: at(idColumn) || place.id };
    yield at(column) === ''
      ? { ...named, problem: `"${table.columns[column] ?? ''}" is empty` }
      : { ...named, text: at(column), cell: (name) => at(findColumn(table, name)) };
  }
}

const directRowSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

/** A table trims its cells, which would shift the offsets in a text that the caller still holds. */
function* readDirect(rows: readonly unknown[], { named, usual }: TextColumns): Generator<TextRow> {
  const names = named === undefined ? usual : [named];
  for (const [index, row] of rows.entries()) {
    const fields = directRowSchema.safeParse(typeof row === 'string' ? { [names[0]]: row } : row).data ?? {};
    const text = names.map((name) => fields[name]).find((value) => typeof value === 'string');
    if (text === undefined || text.trim() === '') {
      throw new InputError(`Item ${index + 1} must be a text, or a flat object with a "${names[0]}".`);
    }
    const cell = (name: string): string => String(fields[name] ?? '');
    yield { id: cell('id') || String(index + 1), line: index + 1, text, cell };
  }
}

/** Excel saves "Text" and "Unicode Text" as tab-separated tables, under the name `.txt`. */
async function startsWithHeader(file: NamedPath, { usual }: TextColumns): Promise<boolean> {
  for await (const lines of readLines(file)) {
    const cells = lines.find((line) => line.trim() !== '')?.split('\t');
    if (cells) return cells.length > 1 && cells.some((cell) => usual.map(nameKey).includes(nameKey(cell)));
  }
  return false;
}

async function* readTextFile(file: NamedPath, columns: TextColumns): AsyncGenerator<TextRow> {
  await refuseDocument(file);
  yield* (await startsWithHeader(file, columns)) ? readTable(file, columns) : readPlain(file);
}

export const isPlainText = (name: string): boolean => /\.(?:txt|text|md|log)(?:\.gz)?$/i.test(name);

/** Each line of a `.txt` file, or each row of a table. */
export function readTexts(
  input: TableSource,
  columns: TextColumns,
): AsyncIterable<TextRow> | Iterable<TextRow> {
  if (input.type === 'rows') return readDirect(input.rows, columns);
  const isPlain = columns.named === undefined && isPlainText(input.name);
  return isPlain ? readTextFile(input, columns) : readTable(input, columns);
}
