import type { RawRecord } from '../table.js';

/** A quote that is still open after this many lines is taken for a stray one. */
export const MAX_LINES_IN_A_RECORD = 2000;

/** No line holds this, so as a delimiter it makes each line one cell. */
export const NO_DELIMITER = '\n';

/** As a delimiter, any run of spaces, so that columns may be lined up. */
export const SPACES = ' ';

const withTabs = (line: string): string =>
  line.trim().replace(/("[^"]*")| +/g, (_spaces, quotation: string | undefined) => quotation ?? '\t');

type Split = { cells: string[]; lastIndex: number } | 'unclosed' | 'stray';

function skipSpaces(line: string, from: number): number {
  let position = from;
  while (line[position] === ' ') position++;
  return position;
}

function closingQuote(line: string, from: number): number {
  let position = line.indexOf('"', from);
  while (position >= 0 && line[position + 1] === '"') position = line.indexOf('"', position + 2);
  return position;
}

/** Splits the record that starts at `lines[first]`, whose quoted cells may run over further lines. */
function splitQuoted(lines: readonly string[], first: number, delimiter: string): Split {
  const cells: string[] = [];
  let index = first;
  let line = lines[index] ?? '';
  for (let position = 0; position <= line.length; position++) {
    const start = skipSpaces(line, position);
    if (line[start] === '"') {
      const parts: string[] = [];
      let from = start + 1;
      let close = closingQuote(line, from);
      while (close < 0) {
        parts.push(line.slice(from));
        if (++index - first > MAX_LINES_IN_A_RECORD) return 'stray';
        if (index === lines.length) return 'unclosed';
        [line, from] = [lines[index] ?? '', 0];
        close = closingQuote(line, from);
      }
      const after = skipSpaces(line, close + 1);
      if (after === line.length || line[after] === delimiter) {
        cells.push([...parts, line.slice(from, close)].join('\n').replaceAll('""', '"').trim());
        position = after;
        continue;
      }
      if (parts.length > 0) return 'stray';
      // The cell only starts with a quotation, as in `"No," she said`.
    }
    const end = line.indexOf(delimiter, start);
    position = end < 0 ? line.length : end;
    cells.push(line.slice(start, position).trim());
  }
  return { cells, lastIndex: index };
}

function splitPlain(line: string, delimiter: string): string[] {
  const cells = line.split(delimiter);
  for (let index = 0; index < cells.length; index++) cells[index] = cells[index]?.trim() ?? '';
  return cells;
}

/** Given a record that starts at line `from`, the first that starts at `least` or later, as `splitRecords` finds it. */
export function nextRecordStart(
  lines: readonly string[],
  delimiter: string,
  from: number,
  least: number,
): number {
  const [texts, separator] = delimiter === SPACES ? [lines.map(withTabs), '\t'] : [lines, delimiter];
  let index = from;
  for (; index < least; index++) {
    const split = texts[index]?.includes('"') && splitQuoted(texts, index, separator);
    if (typeof split === 'object') index = split.lastIndex;
  }
  return index;
}

/**
 * Turns lines into records. CSV libraries stop at a stray quote, or let it swallow the rows below; here it
 * costs its own line alone, and every record knows its line.
 */
export async function* splitRecords(
  batches: AsyncIterable<readonly string[]> | Iterable<readonly string[]>,
  delimiter: string,
  hasQuoting = true,
  startsAt = 1,
): AsyncGenerator<RawRecord[]> {
  const isSpaced = delimiter === SPACES;
  const separator = isSpaced ? '\t' : delimiter;
  let waiting: readonly string[] = [];
  let firstLine = startsAt;

  function take(lines: readonly string[], atEnd: boolean): RawRecord[] {
    const records: RawRecord[] = [];
    let index = 0;
    for (; index < lines.length; index++) {
      const [text, line] = [lines[index] ?? '', firstLine + index];
      if (!hasQuoting || !text.includes('"')) {
        records.push({ line, cells: splitPlain(text, separator) });
        continue;
      }
      const split = splitQuoted(lines, index, separator);
      if (split === 'unclosed' && !atEnd) break;
      if (typeof split === 'string') {
        records.push({ line, problem: 'a quotation mark is never closed' });
      } else {
        records.push({ line, cells: split.cells });
        index = split.lastIndex;
      }
    }
    waiting = lines.slice(index);
    firstLine += index;
    return records;
  }

  for await (const lines of batches)
    yield take(waiting.concat(isSpaced ? lines.map(withTabs) : lines), false);
  yield take(waiting, true);
}
