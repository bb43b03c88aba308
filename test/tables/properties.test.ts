import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { InputError } from '../../shared/support/errors.js';
import { collect } from '../../shared/support/iterate.js';
import { queryRows, sqlText } from '../../shared/tables/duckdb.js';
import { parseNumber } from '../../shared/tables/numbers.js';
import { openTable } from '../../shared/tables/open-table.js';
import { readStrictJson, strictJson } from '../../shared/tables/relaxed-json.js';
import { tempFolder } from '../support/temp.js';
import { read, sourceAt, sourceOf, workbook } from './support.js';

const COLUMNS = ['id', 'note', 'more'];
const RUNS = { seed: 1, numRuns: 25 };

/** Whatever is syntax in one format or another. */
const PIECES = [...'aé王😀 ,;|\t\n"\'\\{}[]<>&#', '//', '/*', '*/', '```', 'NaN', ',]'];
const cell = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }).map((text) => text.trim());
const tables = fc
  .array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 })
  .map((rows) => rows.map((cells, index) => [`r${index}`, ...cells]));

const objectsOf = (rows: string[][]) => rows.map(([id, note, more]) => ({ id, note, more }));
const delimitedBy = (delimiter: string) => (rows: string[][]) =>
  [COLUMNS, ...rows]
    .map((cells) => cells.map((text) => (/^\w*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`)))
    .map((cells) => cells.join(delimiter))
    .join('\n');
const asLines = (rows: string[][]) => objectsOf(rows).map((each) => JSON.stringify(each));
const inXml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const asWorkbook = (rows: string[][]) =>
  workbook({ Data: [COLUMNS, ...rows.map((cells) => cells.map(inXml))] });

const TEXT_FORMATS: [string, (rows: string[][]) => string][] = [
  ['CSV', delimitedBy(',')],
  ['tabs', delimitedBy('\t')],
  ['semicolons', delimitedBy(';')],
  ['pipes', delimitedBy('|')],
  ['JSON', (rows) => JSON.stringify(objectsOf(rows), undefined, 1)],
  ['JSON in a wrapper', (rows) => JSON.stringify({ rows: objectsOf(rows) })],
  ['JSON with comments', (rows) => `// "a\n[${asLines(rows).join(', /* ", */\n')}, // ]\n]`],
  ['JSON Lines', (rows) => asLines(rows).join('\n')],
];

const savings = fc.constantFrom<(text: string) => string | Uint8Array>(
  (text) => text,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`,
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => gzipSync(text),
);

describe('any table is read back as it was written', () => {
  it.each(TEXT_FORMATS)('%s', async (_name, write) => {
    const property = fc.asyncProperty(tables, savings, async (rows, save) => {
      expect(await read(save(write(rows)), { knownColumns: COLUMNS })).toMatchObject({
        columns: COLUMNS,
        cells: rows,
      });
    });
    await fc.assert(property, RUNS);
  });

  it('xlsx', async () => {
    const property = fc.asyncProperty(tables, async (rows) => {
      expect(await read(asWorkbook(rows))).toMatchObject({ columns: COLUMNS, cells: rows });
    });
    await fc.assert(property, RUNS);
  });

  it('Parquet', async () => {
    const property = fc.asyncProperty(tables, async (rows) => {
      const path = join(tempFolder(), 'table');
      const values = rows.map((cells) => `(${cells.map(sqlText).join()})`).join();
      await collect(
        queryRows(`COPY (FROM (VALUES ${values}) t(${COLUMNS.join()})) TO ${sqlText(path)} (FORMAT parquet)`),
      );
      expect(await openTable(sourceAt(path))).toMatchObject({ columns: COLUMNS, sample: rows });
    });
    await fc.assert(property, { ...RUNS, numRuns: 5 });
  });

  it('rows in memory', async () => {
    const property = fc.asyncProperty(tables, async (rows) => {
      expect(await openTable({ type: 'rows', rows: objectsOf(rows) })).toMatchObject({
        columns: COLUMNS,
        sample: rows,
      });
    });
    await fc.assert(property, RUNS);
  });
});

it('a damaged file gives whole rows, problems or an InputError, and never a crash', async () => {
  const writers = fc.constantFrom<(rows: string[][]) => string | Uint8Array>(
    asWorkbook,
    ...TEXT_FORMATS.map(([, write]) => write),
  );
  const property = fc.asyncProperty(
    tables,
    writers,
    fc.nat(),
    fc.uint8Array({ maxLength: 3 }),
    async (rows, write, place, noise) => {
      const bytes = Buffer.from(write(rows));
      const at = place % bytes.length;
      const outcome = await read(Buffer.concat([bytes.subarray(0, at), noise, bytes.subarray(at + 2)])).catch(
        (error) => error,
      );
      if (outcome.rows === undefined) expect(outcome).toBeInstanceOf(InputError);
      else
        expect(
          outcome.rows.filter((row: any) => !row.problem && row.cells.length !== outcome.columns.length),
        ).toEqual([]);
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 100 });
});

it('strict JSON is left as it is', () => {
  const property = fc.property(
    fc.oneof(
      fc.json(),
      tables.map((rows) => JSON.stringify(rows)),
    ),
    (text) => {
      expect(strictJson(text)).toBe(text);
    },
  );
  fc.assert(property, { seed: 1 });
});

it('comments and strings may straddle two reads', async () => {
  const record = String.raw`{"a": "x, \" // y,]", /* ", */ "b": NaN, }, // ",` + '\n';
  const firstRead = 128 * 1024;
  for (let cut = 0; cut < record.length; cut++) {
    const text = `[${' '.repeat(firstRead - 1 - cut)}${record}]`;
    expect(JSON.parse((await collect(readStrictJson(sourceOf(text)))).join(''))).toEqual([
      { a: 'x, " // y,]', b: null },
    ]);
  }
});

it("an amount is read as each country's spreadsheets write it", () => {
  const places = fc.constantFrom(
    ['en-US', '.'],
    ['de-CH', '.'],
    ['de-DE', ','],
    ['fr-FR', ','],
    ['sv-SE', ','],
  );
  const property = fc.property(fc.integer(), places, (cents, [locale, mark]) => {
    const written = (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
    expect(parseNumber(written, mark)).toBe(cents / 100);
  });
  fc.assert(property, { seed: 1 });
});
