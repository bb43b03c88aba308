import { queryRows, sqlPath, sqlText } from './duckdb.js';
import { isTotalLabel } from './formats/grid.js';
import { parquetSql } from './formats/parquet.js';
import type { Cells, DirectScan, Table } from './table.js';

/** Takes in a table as counts of alike rows. Each view is a set of columns, and sees every row once. */
export interface RowCounter {
  /** Only the view's cells are sure to be filled. `line` is known only when rows come one by one. */
  add(view: number, cells: Cells, count: number, line: number | undefined): void;
  addProblem(line: number, problem: string): void;
  /** Whether it has met a fault that it must report with a line. */
  readonly needsLines: boolean;
}

type Views = readonly (readonly number[])[];

function sourceSql(scan: DirectScan, width: number): string {
  const names = Array.from({ length: width }, (_, index) => `c${index}`);
  if (scan.type === 'parquet') return `${parquetSql(scan.path)} AS source(${names.join(', ')})`;
  const quote = sqlText(scan.hasQuoting ? '"' : '');
  // With its usual `nullstr`, DuckDB lets a row have extra empty cells, and so misses one that has slipped.
  return `read_csv(${sqlPath(scan.path)}, columns = {${names.map((name) => `${name}: 'VARCHAR'`).join(', ')}},
    delim = ${sqlText(scan.delimiter)}, quote = ${quote}, escape = ${quote}, skip = ${scan.linesBeforeData}, header = false,
    compression = '${scan.gzip ? 'gzip' : 'none'}', nullstr = '\u0001', auto_detect = false, strict_mode = true,
    hive_partitioning = false, buffer_size = 4000000)`;
}

/** Says whether the file was tidy all the way. If it was not, what the counter holds is of no use. */
async function countWithDuckDb(
  table: Table,
  scan: DirectScan,
  views: Views,
  counter: RowCounter,
): Promise<boolean> {
  const used = [...new Set(views.flat())];
  // A column of its own in each grouping set tells the views apart, even two with the same columns.
  const marks = views.map((_, view) => `${view} AS v${view}`);
  const sets = views.map(
    (columns, view) => `(${[`v${view}`, ...new Set(columns.map((at) => `c${at}`))].join(', ')})`,
  );
  const cells = used.map((at) => `c${at}`);
  const batches = queryRows(`
    SELECT coalesce(${views.map((_, view) => `v${view}`).join(', ')}), count(*), ${cells.join(', ')}
    FROM (SELECT ${[...marks, ...cells.map((cell) => `${cell}::VARCHAR AS ${cell}`)].join(', ')}
          FROM ${sourceSql(scan, table.columns.length)})
    GROUP BY GROUPING SETS (${sets.join(', ')})`);

  const row = table.columns.map(() => '');
  let total = 0;
  for await (const batch of batches) {
    for (const [view = '', count = '', ...values] of batch) {
      for (const [position, at] of used.entries()) row[at] = values[position] ?? '';
      if (view === '0') {
        const mayBeBlankOrHeader = views[0]?.every((at) => row[at] === '' || row[at] === table.columns[at]);
        if (scan.type === 'delimited' && (mayBeBlankOrHeader === true || isTotalLabel(row[0]))) return false;
        total += Number(count);
      }
      counter.add(Number(view), row, Number(count), undefined);
    }
    if (counter.needsLines) return false;
  }
  return total >= table.sample.length;
}

/**
 * Counts a table's rows. DuckDB groups a tidy file by its raw cells, so that their meaning is worked out in one
 * place, once for each distinct row. Whatever DuckDB refuses goes through the reader, which can name each fault.
 */
export async function countRows<Counter extends RowCounter>(
  table: Table,
  views: Views,
  newCounter: () => Counter,
): Promise<Counter> {
  if (table.directScan !== undefined) {
    const counter = newCounter();
    if (await countWithDuckDb(table, table.directScan, views, counter).catch(() => false)) return counter;
  }
  const counter = newCounter();
  for await (const batch of table.batches) {
    for (const row of batch) {
      if ('problem' in row) counter.addProblem(row.line, row.problem);
      else for (let view = 0; view < views.length; view++) counter.add(view, row.cells, 1, row.line);
    }
  }
  return counter;
}
