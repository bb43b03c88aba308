import { zipSync } from 'fflate';
import { findDomain } from '../../shared/domains/catalog.js';
import { readCases } from '../../shared/domains/read-cases.js';
import { collect } from '../../shared/support/iterate.js';
import { openTable, type TableOptions } from '../../shared/tables/open-table.js';
import { tempFile } from '../support/temp.js';

export const sourceAt = (path: string) => ({ type: 'path' as const, path, name: 'input' });

/** A file with no extension, since only content may count. */
export const sourceOf = (content: string | Uint8Array) => sourceAt(tempFile('input', content));

export async function read(
  content: string | Uint8Array,
  { encoding, ...options }: TableOptions & { encoding?: string } = {},
) {
  const table = await openTable({ ...sourceOf(content), encoding }, options);
  const rows: any[] = await collect(table.rows);
  return { ...table, rows, cells: rows.map((row) => row.cells) };
}

export async function casesIn(
  source: string | Uint8Array | Parameters<typeof readCases>[0],
  keep?: string[],
) {
  const isContent = typeof source === 'string' || ArrayBuffer.isView(source);
  const file = await readCases(isContent ? sourceOf(source) : source, findDomain('lending'), { keep });
  const cases: any[] = await collect(file.cases);
  return { ...file, cases, applications: cases.map((each) => each.application) };
}

type Cell = string | number | null | { percent: number } | { day: number };

/** A workbook as Excel lays one out, with shared strings and styles. */
export function workbook(sheets: Record<string, Cell[][]>) {
  const strings: string[] = [];
  function cell(value: Cell, address: string) {
    if (value === null) return '';
    if (typeof value === 'string') return `<c r="${address}" t="s"><v>${strings.push(value) - 1}</v></c>`;
    if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
    return `<c r="${address}" s="${'percent' in value ? 1 : 2}"><v>${Object.values(value)[0]}</v></c>`;
  }
  const row = (cells: Cell[], at: number) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, `${'ABCDEFGHIJ'[column]}${at + 1}`)).join('')}</row>`;
  const each = (make: (name: string, index: number) => string) => Object.keys(sheets).map(make).join('');
  const parts: Record<string, string> = {
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [
        `xl/worksheets/sheet${index}.xml`,
        `<worksheet><sheetData>${rows.map(row).join('')}</sheetData></worksheet>`,
      ]),
    ),
    'xl/workbook.xml': `<workbook><sheets>${each((name, index) => `<sheet name="${name}" r:id="r${index}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, index) => `<Relationship Id="r${index}" Target="worksheets/sheet${index}.xml"/>`)}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, new Uint8Array(Buffer.from(xml))])),
  );
}
