import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { collect } from '../../shared/support/iterate.js';
import { queryRows, sqlText } from '../../shared/tables/duckdb.js';
import { splitRecords } from '../../shared/tables/formats/split-records.js';
import { parseNumber } from '../../shared/tables/numbers.js';
import { openTable } from '../../shared/tables/open-table.js';
import { tempFolder } from '../support/temp.js';
import { read, sourceAt, workbook } from './support.js';

const CSV = 'name,city,size\nZoë,"Dover, DE",1\nAl,€ Town,2\n';
const CELLS = [
  ['Zoë', 'Dover, DE', '1'],
  ['Al', '€ Town', '2'],
];
const OBJECTS = CELLS.map(([name, city, size]) => ({ name, city, size: Number(size) }));
const joined = (delimiter: string) =>
  [['name', 'city', 'size'], ...CELLS].map((cells) => cells.join(delimiter)).join('\n');
const JSON_LINES = OBJECTS.map((each) => JSON.stringify(each));
const fenced = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('one table, however it was saved', () => {
  it.each<[string, string | Uint8Array]>([
    ['CSV', CSV],
    ['tabs', joined('\t')],
    ['pipes', joined('|')],
    ['semicolons', joined(';')],
    ["Excel's sep line", `sep=;\n${joined(';')}`],
    ['a byte order mark and CRLF', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
    ['old Mac line ends', CSV.replaceAll('\n', '\r')],
    ['UTF-16', utf16(`\uFEFF${CSV}`)],
    ['spaces', 'name city  size\nZoë "Dover, DE" 1\n Al   "€ Town" 2'],
    ['big-endian UTF-16', utf16(`\uFEFF${CSV}`).swap16()],
    ['Windows-1252', Buffer.from(CSV.replace('€', '\x80'), 'latin1')],
    ['gzip', gzipSync(CSV)],
    [
      'titles and blank rows',
      `Quarterly report,,\nExported today\n\n${CSV.replace('\nAl', '\n,,\n\nAl')}\n\n`,
    ],
    ['trailing delimiters', CSV.replaceAll('\n', ',,\n')],
    ['spaces around cells', 'name , city, size\nZoë , "Dover, DE" , 1\nAl, € Town, 2'],
    ['JSON', JSON.stringify(OBJECTS, undefined, 2)],
    ['JSON in a wrapper', JSON.stringify({ tags: ['a'], meta: { n: 2 }, rows: OBJECTS })],
    [
      'JSON in a wrapper whose list opens on a later line',
      `{"n": 2,\n"rows": [\n${JSON_LINES.join(',\n')}]}`,
    ],
    ['CSV in a code fence', fenced('csv', CSV)],
    ['JSON in a code fence', fenced('json', JSON.stringify(OBJECTS, undefined, 2))],
    ['JSON Lines in a code fence', fenced('jsonl', JSON_LINES.join('\n'))],
    [
      'JSON with comments and a trailing comma',
      `// "May\n[/* a,\nb */ ${JSON_LINES.join(', // one\n')}, // two\n]`,
    ],
    ['JSON Lines with a comment and commas', `# exported today\n${JSON_LINES.join(',\n')},\n`],
    ['JSON Lines, gzipped', gzipSync(OBJECTS.map((each) => JSON.stringify(each)).join('\n'))],
    [
      'xlsx',
      workbook({
        Notes: [['Read me']],
        Data: [['Title'], [], ['name', 'city', 'size'], ...OBJECTS.map(Object.values)],
      }),
    ],
  ])('%s', async (_name, content) => {
    expect(await read(content)).toMatchObject({ columns: ['name', 'city', 'size'], cells: CELLS });
  });

  it('Parquet, under a name that looks like a pattern', async () => {
    const path = join(tempFolder(), "it's [1]*");
    await collect(
      queryRows(
        `COPY (SELECT 'Zoë' AS name, 1.5 AS size, NULL AS note) TO ${sqlText(path)} (FORMAT parquet)`,
      ),
    );
    const table = await openTable(sourceAt(path));
    expect(table).toMatchObject({
      format: 'parquet',
      columns: ['name', 'size', 'note'],
      sample: [['Zoë', '1.5', '']],
    });
  });
});

describe('the delimiter, when no name is known', () => {
  it.each([
    ['decimal commas', 'a;b\n1,5;2,5\n3,5;4,5'],
    ['a title that has a comma', 'Report, May\n\na;b\n1;2\n3;4'],
    ['commas in every text', 'a\tb\nx, y\tp, q, r\nu, v\ts, t, w'],
    ['semicolons in every text', 'a,b\n1,x;y\n2,u;v\n3,p;q'],
  ])('is found beside %s', async (_name, text) => {
    expect((await read(text)).columns).toEqual(['a', 'b']);
  });
});

describe("a filer's HMDA submission", () => {
  const record = (address: string) =>
    Object.assign(Array(110).fill('1'), { 0: '2', 1: 'L'.repeat(20), 12: address }).join('|');
  const addresses = ['"12 Main Street', '3 Elm Road', 'Unit 4"', '5 Oak Lane'];

  it.each(['\n', '|\n'])('has no quoting, with %j after each record', async (end) => {
    const { columns, cells } = await read(['1|Bank|2020', ...addresses.map(record), ''].join(end));
    expect(cells.map((row) => row[columns.indexOf('street_address')])).toEqual(addresses);
  });
});

describe('rows', () => {
  it('carry their line and number, and a broken one costs no other', async () => {
    const { rows } = await read('a,b\n1,"two\nlines"\n\n3\n4,"stray\n5,6,7\na,b\n8,9\nTotal,21\n');
    expect(rows).toEqual([
      { line: 2, number: 1, cells: ['1', 'two\nlines'] },
      { line: 5, number: 2, problem: 'it has 1 cell where the header has 2' },
      { line: 6, number: 3, problem: 'a quotation mark is never closed' },
      { line: 7, number: 4, problem: 'it has 3 cells where the header has 2' },
      { line: 8, number: 5, problem: 'it repeats the header' },
      { line: 9, number: 6, cells: ['8', '9'] },
      { line: 10, number: 7, problem: 'it is a row of totals' },
    ]);
  });

  it('reports a row that slipped into an empty last column', async () => {
    expect((await read('a,b,c\n1,2,\n1,2,\n255,000,2,\n')).rows[2].problem).toMatch(/4 cells/);
  });

  it('gives JSON records their lines, and the union of their keys', async () => {
    expect((await read('[\n{"a": 1},\n7,\n{\n"b": {"c": true}}\n]')).rows).toEqual([
      { line: 2, number: 1, cells: ['1', ''] },
      { line: 3, number: 2, problem: 'it is not an object' },
      { line: 4, number: 3, cells: ['', 'true'] },
    ]);
    expect((await read('{"a": 1,\n\n{"a": 2}\n')).rows).toMatchObject([
      { line: 1, problem: 'it is not valid JSON' },
      { line: 3 },
    ]);
  });

  it.each(['[A,\nB]', 'A\nB'])(
    "reads Python's NaN as missing, and its Infinity as text, in %j",
    async (layout) => {
      const text = layout
        .replace('B', '{"a": -Infinity, "b": 1}')
        .replace('A', '{"a": NaN, "b": "NaN // x,]"}');
      expect((await read(text)).cells).toEqual([
        ['', 'NaN // x,]'],
        ['-Infinity', '1'],
      ]);
    },
  );

  it('keeps commas and quotes in a table of one known column', async () => {
    const { cells } = await read('text\nWell, yes\n"No," she said, twice\n"One, ""two"""\n', {
      knownColumns: ['text'],
    });
    expect(cells.flat()).toEqual(['Well, yes', '"No," she said, twice', 'One, "two"']);
  });

  it('shows spreadsheet cells as the user sees them', async () => {
    const { cells } = await read(
      workbook({
        Data: [
          ['a', 'b', 'c', 'd'],
          [{ percent: 0.425 }, null, { day: 45292 }],
        ],
      }),
    );
    expect(cells).toEqual([['42.5%', '', '2024-01-01', '']]);
  });

  it('reads back any quoted cells, wherever the input is cut', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ',', '"', '\n', ' ') }).map((text) => text.trim());
    const property = fc.asyncProperty(
      fc.array(fc.tuple(cell, cell), { minLength: 1 }),
      fc.nat(20),
      async (rows, cut) => {
        const lines = rows
          .map((cells) => cells.map((text) => `"${text.replaceAll('"', '""')}"`).join(','))
          .join('\n')
          .split('\n');
        const records: any[] = (
          await collect(splitRecords([lines.slice(0, cut), lines.slice(cut)], ','))
        ).flat();
        expect(records.map((record) => record.cells)).toEqual(rows);
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

describe('what is no table', () => {
  it.each<[RegExp, string | Uint8Array]>([
    [/is empty/, '\n \n'],
    [/header but no rows/, 'a,b\n'],
    [/has no rows/, '[]'],
    [/not valid JSON at line 2/, '[{"a": 1},\n{"a": }]'],
    [/at line 3: Unexpected "'"\.$/, "/* one\ntwo */\n[{'a': 1}]"],
    [/at line 2: Unexpected "\/"/, '[{"a": 1},\n/* {"a": 2}]'],
    [/at line 4: more follows its end/, '{\n"a": 1\n}\n{\n"a": 2\n}'],
    [/ends too soon/, '[{"a": 1},'],
    [/several lists/, '{"a": [{"x": 1}], "b": [{"x": 2}]}'],
    [/no header: line 1 reads as data/, 'Asian,M,hired\nAsian,F,hired\nWhite,M,no\nAsian,M,no\n'],
    [/no header/, '7;Ann;52000\n8;Bo;61000\n9;Cy;48000\n'],
    [
      /no header/,
      workbook({
        Data: [
          ['F', 1],
          ['F', 0],
          ['M', 1],
          ['F', 0],
        ],
      }),
    ],
    [/line of over 2,000,000/, `a,b\n1,${'é'.repeat(2_200_000)}\n`],
    [/record of over 2,000,000/, gzipSync(`[{"a": [${'"abcdefghijklmnopqr",'.repeat(120_000)}1]}]`)],
    [/cell of over 2,000,000/, workbook({ Data: [['a'], ['x'.repeat(2_200_000)]] })],
    [/nested over 100 deep/, `[{"a": ${'['.repeat(20_000)}`],
    [/nested over 100 deep/, `{"a": 1}\n{"a": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`],
    [/is a PDF/, '%PDF-1.7'],
    [/HTML or XML/, '<!DOCTYPE html><p>Not found'],
    [/not a table/, Buffer.from('89504e470d0a1a0a0000000d4948445200', 'hex')],
    [/Save it as .xlsx/, Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    [/not an .xlsx workbook/, zipSync({ 'a.csv': new Uint8Array(3) })],
    [/damaged workbook/, workbook({ Data: [['a'], [1]] }).subarray(0, 200)],
    [/damaged Parquet/, 'PAR1\x15 and no more'],
    [/cut short/, gzipSync(CSV).subarray(0, 30)],
  ])('%s', async (message, content) => {
    await expect(read(content)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  it('a missing file, a folder, or two sheets that would do', async () => {
    await expect(openTable(sourceAt(join(tempFolder(), 'absent')))).rejects.toThrow('no such file');
    await expect(openTable(sourceAt(tempFolder()))).rejects.toThrow('it is a folder');
    const sheet = [['income'], [1]];
    await expect(read(workbook({ May: sheet, June: sheet }), { knownColumns: ['income'] })).rejects.toThrow(
      '"May", "June"',
    );
  });
});

it.each<[string, '.' | ',' | undefined, number | undefined]>([
  ['$255,000', '.', 255000],
  ['-$1,200.50', '.', -1200.5],
  ['(300)', '.', -300],
  ['42 %', '.', 42],
  ['2.55E+05', '.', 255000],
  ['８２０００', '.', 82000],
  ['1.234,5 €', ',', 1234.5],
  ['1\u00a0234,5', ',', 1234.5],
  ['42,5', undefined, 42.5],
  ['1.234', undefined, undefined],
  ['25,50', '.', undefined],
  ['0x10', '.', undefined],
  ['1e999', '.', undefined],
  ['', '.', undefined],
])('parseNumber(%j, %j) is %j', (text, mark, expected) => {
  expect(parseNumber(text, mark)).toBe(expected);
});
