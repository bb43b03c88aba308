export type Cell = string | number | boolean | null | undefined;

/** Without this mark, Excel reads UTF-8 as the local code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** A spreadsheet would run text that starts like this as a formula. */
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

function toField(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = FORMULA_START.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvLine = (cells: readonly Cell[]): string => `${cells.map(toField).join(',')}\r\n`;
