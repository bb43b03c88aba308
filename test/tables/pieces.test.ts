import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { FolderBlobs } from '../../shared/runtime/local/folder-blobs.js';
import { collect, range } from '../../shared/support/iterate.js';
import { openTable } from '../../shared/tables/open-table.js';
import { requireSplitter, withStart } from '../../shared/tables/pieces/splitter.js';
import type { TableRow, TableSource } from '../../shared/tables/table.js';
import { tempFolder } from '../support/temp.js';

const folder = tempFolder();
const blobs = new FolderBlobs(folder);
const open = (source: TableSource) => openTable(source, { knownColumns: ['id', 'group', 'note'] });
const openWhole = () => open({ type: 'path', path: join(folder, 'file'), name: 'file' });

async function stored(content: Buffer) {
  await blobs.put('file', content);
  return { blobs, key: 'file', name: 'file', bytes: content.length };
}

async function rowsInPieces(content: Buffer, count: number) {
  const file = await stored(content);
  const splitter = await requireSplitter(file);
  return withStart(file, splitter, open, async (source) => {
    const start = await open(source);
    const rows: TableRow[] = [];
    let [skip, linesBefore] = [0, 0];
    for (const index of range(0, count)) {
      const piece = await splitter.openPiece(file, { index, count, skip }, start, join(folder, 'piece'));
      for await (const row of piece.table.rows)
        rows.push({ ...row, line: linesBefore + row.line, number: rows.length + 1 });
      [skip, linesBefore] = [piece.overhang, linesBefore + piece.lines];
    }
    return rows;
  });
}

/** `|` stands for the separator, and `/` for a line end. */
const NOTES = [
  ...['plain', '', 'é日本😀', '5" disk', '"a|b"', '"said ""no"""', '"one/two"', '"/"', '"///"', '"é/""/😀"'],
  ...['"x/9|B|looks like a row/y"', '"never closed', '"No|" she said', 'one|too many', 'blank line next/'],
];

const csv = fc
  .record({
    notes: fc.array(fc.constantFrom(...NOTES), { minLength: 1, maxLength: 25 }),
    separator: fc.constantFrom(',', ';', '\t', '|'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    top: fc.constantFrom('', '\ufeff', 'Loans of 2024//', '\ufeff"A title/of two lines"/'),
    bottom: fc.constantFrom('', '/', '//', '/\x1a'),
  })
  .map(({ notes, separator, lineEnd, top, bottom }) => {
    const rows = ['plain', 'plain', 'plain', ...notes].map((note, id) => `${id}|${'AB'[id % 2]}|${note}`);
    const text = `${top}id|group|note/${rows.join('/')}${bottom}`;
    return Buffer.from(text.replaceAll('|', separator).replaceAll('/', lineEnd));
  });

it('gives each row of a CSV file once, with its line, wherever the seams fall', () =>
  fc.assert(
    fc.asyncProperty(csv, fc.integer({ min: 2, max: 15 }), async (content, count) => {
      expect(await rowsInPieces(content, count)).toEqual(await collect((await openWhole()).rows));
    }),
    { seed: 21, numRuns: 100 },
  ));

it('does so with a seam at every byte', async () => {
  const content = Buffer.from(
    '\ufeffid,group,note\r\n1,A,"é\r\n2,B,x\r\n"\r\n\r\n3,B,😀\r\n4,A,"open\r\n5,B,',
  );
  const rows = await rowsInPieces(content, content.length);
  expect(rows.map(({ line }) => line)).toEqual([2, 6, 7, 8]);
  expect(rows).toEqual(await collect((await openWhole()).rows));
});

it('takes a start that has the sample of the whole, however long the rows are', async () => {
  const rows = range(0, 3000).map((id) => `${id},A,"${'words\n'.repeat(3)}${'x'.repeat(2500)}"\n`);
  const file = await stored(Buffer.from(`id,group,note\n${rows.join('')}`));
  const { sample } = await withStart(file, await requireSplitter(file), open, open);
  expect(sample).toEqual((await openWhole()).sample);
});

it.each([
  ['compressed with gzip', Buffer.from([0x1f, 0x8b, 8])],
  ['a workbook or a zip', Buffer.from('PK\x03\x04')],
  ['UTF-16', Buffer.from('\ufeffid,group\n', 'utf16le')],
  ['JSON', Buffer.from('[\n  {"id": 1}]')],
  ['JSON', Buffer.from('{"id": 1}\n')],
])('names what cannot be split: %s', async (kind, content) => {
  await expect(requireSplitter(await stored(content))).rejects.toThrow(
    `cannot be split as it is ${kind}. Save it as`,
  );
});
