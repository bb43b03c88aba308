import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../support/errors.js';
import { readSignature, type NamedFile } from './bytes.js';
import { jsonLayoutIn } from './formats/json.js';
import { isDeeperThan, isObject } from './formats/objects.js';
import { MAX_JSON_DEPTH, MAX_RECORD_LENGTH, tooDeep, tooLong } from './limits.js';
import { isMissing, parseNumber } from './numbers.js';
import { openTable, readHead } from './open-table.js';
import { readStrictJson, strictJson } from './relaxed-json.js';
import type { Table, TableFormat, TableSource } from './table.js';
import { readLines } from './text.js';

/** One list is read whole. JSON Lines has no such limit. */
const MAX_LIST_LENGTH = 100_000_000;

/** `text` is a JSON object on one line, spelled as the source spells it. */
export type DocumentRecord = { readonly line: number } & (
  { readonly text: string } | { readonly problem: string }
);

export interface Documents {
  readonly name: string;
  readonly format: TableFormat;
  readonly warnings: readonly string[];
  /** Reads from the start each time it is called. */
  read(): AsyncIterable<DocumentRecord> | Iterable<DocumentRecord>;
}

function checked(source: { name: string }, text: string, line: number): DocumentRecord {
  if (text.length > MAX_RECORD_LENGTH) throw tooLong(source, 'record');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return { line, problem: 'it is not valid JSON' };
  }
  if (isDeeperThan(MAX_JSON_DEPTH, value)) throw tooDeep(source);
  // No string holds a line break, so this takes out nothing but layout.
  return isObject(value)
    ? { line, text: text.replace(/[\r\n]\s*/g, '') }
    : { line, problem: 'it is not an object' };
}

async function* onLines(file: NamedFile): AsyncGenerator<DocumentRecord> {
  let line = 0;
  for await (const lines of readLines(file)) {
    for (const text of lines) {
      const record = checked(file, text.trim(), ++line);
      const strict = 'text' in record ? undefined : strictJson(text).trim().replace(/,$/, '');
      if (strict !== '') yield strict === undefined ? record : checked(file, strict, line);
    }
  }
}

async function wholeText(file: NamedFile): Promise<string> {
  let text = '';
  for await (const piece of readStrictJson(file)) {
    text += piece;
    if (text.length > MAX_LIST_LENGTH)
      throw new InputError(`${file.name} is too large to read as one list. Put one record on each line.`);
  }
  return text;
}

/** The members of the file's list, which may be wrapped in an object, or else that object itself. */
function inList(file: NamedFile, text: string, knownKeys: readonly string[]): DocumentRecord[] {
  const isWrapped = text.trimStart().startsWith('{');
  const lists = new Map<string, DocumentRecord[]>();
  const keys: string[] = [];
  const open: { offset: number; line: number; isList: boolean }[] = [];
  const found = (record: () => DocumentRecord): void => {
    if (open.length !== (isWrapped ? 2 : 1) || !open.at(-1)?.isList) return;
    const key = keys.at(-1) ?? '';
    lists
      .set(key, lists.get(key) ?? [])
      .get(key)
      ?.push(record());
  };
  const begin = (isList: boolean) => (offset: number, _length: number, line: number) => {
    if (open.push({ offset, line: line + 1, isList }) > MAX_JSON_DEPTH + 2) throw tooDeep(file);
  };
  const end = (last: number): void => {
    const { offset = 0, line = 0 } = open.pop() ?? {};
    found(() => checked(file, text.slice(offset, last + 1), line));
  };
  visit(text, {
    ...{ onObjectBegin: begin(false), onArrayBegin: begin(true), onObjectEnd: end, onArrayEnd: end },
    onObjectProperty(key) {
      if (open.length === 1) keys.push(key);
    },
    onLiteralValue(_value, _offset, _length, line) {
      found(() => ({ line: line + 1, problem: 'it is not an object' }));
    },
    onError(code, _offset, _length, line) {
      const cause = printParseErrorCode(code)
        .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
        .toLowerCase();
      throw new InputError(
        `${file.name} is not valid JSON at line ${line + 1}: ${cause}. Put the records in one list, or one on each line.`,
      );
    },
  });
  const [list = [], ...others] = [...lists.values()].filter(
    (it) => !isWrapped || it.some((record) => 'text' in record),
  );
  // A document has lists of its own, such as its borrowers.
  const isDocument =
    knownKeys.length > 0
      ? keys.some((key) => knownKeys.includes(key))
      : keys.length > Math.max(1, list.length);
  return isWrapped && (isDocument || list.length === 0 || others.length > 0)
    ? [checked(file, text.trim(), 1)]
    : list;
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/** A cell has no type, so each column takes the one that all of its first cells fit. `02134` is text. */
function cellWriter({ sample, decimalMark }: Table, column: number): (cell: string) => string {
  const asNumber = (cell: string): string | undefined => {
    if (decimalMark !== ',') return JSON_NUMBER.test(cell) ? cell : undefined;
    return /^-?(0|[1-9][\d.]*)(,\d+)?$/.test(cell) ? parseNumber(cell, decimalMark)?.toString() : undefined;
  };
  const asTruth = (cell: string): string | undefined =>
    /^(true|false)$/i.test(cell) ? cell.toLowerCase() : undefined;
  const filled = sample.map((cells) => cells[column] ?? '').filter((cell) => !isMissing(cell));
  const typed = [asNumber, asTruth].find((write) => filled.length > 0 && filled.every(write));
  return (cell) => typed?.(cell) ?? (typed && isMissing(cell) ? 'null' : JSON.stringify(cell));
}

async function* inTable(table: Table): AsyncGenerator<DocumentRecord> {
  const columns = table.columns.map((name, index) => ({
    key: JSON.stringify(name),
    write: cellWriter(table, index),
  }));
  for await (const row of table.rows) {
    if ('problem' in row) yield { line: row.line, problem: row.problem };
    else
      yield {
        line: row.line,
        text: `{${columns.map(({ key, write }, at) => `${key}:${write(row.cells[at] ?? '')}`).join(',')}}`,
      };
  }
}

const hasRoundedNumber = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.values(value).some(hasRoundedNumber)
    : Number.isInteger(value) && !Number.isSafeInteger(value);

/** A row may be JSON text, which keeps the spellings that parsing loses. */
function inRows(rows: readonly unknown[]): Documents {
  const source = { name: 'The input' };
  if (rows.some((row) => isDeeperThan(MAX_JSON_DEPTH, row))) throw tooDeep(source);
  const rounded =
    'A number is too long for JSON parsers, and was rounded. Send that case as JSON text, or in a file.';
  return {
    ...source,
    format: 'rows',
    warnings: rows.some(hasRoundedNumber) ? [rounded] : [],
    read: () =>
      rows.map((row, at) =>
        checked(source, typeof row === 'string' ? row.trim() : JSON.stringify(row ?? null), at + 1),
      ),
  };
}

/** Opens a source of whole JSON documents, or a table whose columns are their keys. `knownKeys` are some of those. */
export async function openDocuments(
  source: TableSource,
  knownKeys: readonly string[] = [],
): Promise<Documents> {
  if (source.type === 'rows') return inRows(source.rows);
  const { name } = source;
  const isBinary = /^(PK|PAR1|\xd0\xcf)/.test(await readSignature(source));
  const layout = isBinary ? undefined : jsonLayoutIn(await readHead(source));
  if (layout === 'lines') return { name, format: 'json-lines', warnings: [], read: () => onLines(source) };
  if (layout !== undefined) {
    const records = inList(source, await wholeText(source), knownKeys);
    return { name, format: 'json', warnings: [], read: () => records };
  }
  const table = await openTable(source, { knownColumns: knownKeys });
  return { name, format: table.format, warnings: table.warnings, read: () => inTable(table) };
}
