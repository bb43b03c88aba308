import { writeXlsx } from 'hucre/xlsx';
import type { Block, Cell, DescribedReport } from './blocks.js';
import { richCell } from './cells.js';
import { DISCLAIMER, verdictLabel } from './parts/verdicts.js';
import { sheetOf, tableColumns, type SheetColumn } from './workbook/sheets.js';

/** Excel's own limit. */
const LONGEST_SHEET_NAME = 31;

interface Placed {
  readonly block: Block;
  /** The labels of the sections that hold it, from the outermost, and then its own. */
  readonly path: readonly string[];
}

function leavesOf(block: Block, outer: readonly string[]): Placed[] {
  const path = block.label === undefined || block.type === 'tabs' ? outer : [...outer, block.label];
  const inner = 'blocks' in block ? block.blocks : 'sections' in block ? block.sections : undefined;
  return inner ? inner.flatMap((each) => leavesOf(each, path)) : [{ block, path }];
}

function inWords(cell: Cell): string {
  const { status = '', text, aside } = richCell(cell);
  return [verdictLabel(status), text, aside].filter(Boolean).join('\n');
}

function statementsOf(block: Block): string[] {
  if (block.type === 'headline') return [inWords({ ...block, status: block.verdict })];
  if (block.type === 'list') return block.items.map(inWords);
  if (block.type === 'facts' || block.type === 'figures')
    return block.items.map((item) => `${item.label}: ${inWords(item)}`);
  return 'text' in block ? [block.text] : [];
}

/** The number makes it unique, and the contents give the whole of a name that is cut short. */
const sheetName = (number: number, label = 'Table'): string =>
  `${number} ${label.replace(/[\p{C}[\]:*?/\\'\s]+/gu, ' ')}`
    .slice(0, LONGEST_SHEET_NAME)
    .replace(/\p{Cs}/u, '')
    .trimEnd();

const byPlace = (placed: readonly Pick<Placed, 'path'>[], heading: string): SheetColumn[] => [
  { label: 'Part', entries: placed.map(({ path }) => path[0] ?? '') },
  { label: heading, entries: placed.map(({ path }) => path.slice(1).join(' / ')) },
];

/** A sheet of contents, one of all that the report says in words, and then one for each table. */
export function drawWorkbook({ title, blocks }: DescribedReport, date: Date): Promise<Uint8Array> {
  const leaves = blocks.flatMap((block) => leavesOf(block, []));
  const statements = leaves.flatMap(({ block, path }) => statementsOf(block).map((text) => ({ path, text })));
  const tables = leaves
    .flatMap(({ block, path }) => (block.type === 'table' ? { table: block, path } : []))
    .map((it, index) => ({ ...it, name: sheetName(index + 1, it.path.at(-1)) }));
  const names = { label: 'Sheet', entries: tables.map(({ name }) => name) };
  const words = { label: 'Text', entries: statements.map(({ text }) => text) };
  return writeXlsx({
    properties: { title, creator: 'Evenhand', created: date, modified: date },
    sheets: [
      sheetOf('Contents', [names, ...byPlace(tables, 'Table')], [title, DISCLAIMER]),
      sheetOf('In words', [...byPlace(statements, 'Heading'), words]),
      ...tables.map(({ name, table, path }) =>
        sheetOf(name, tableColumns(table), [path.join(' / '), table.explanation ?? [], table.notes].flat()),
      ),
    ],
  });
}
