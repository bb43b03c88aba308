import { required } from '../support/iterate.js';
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

/** Columns to count by. The hints only let DuckDB give fewer distinct rows, so a counter must be right without them. */
export interface View {
  readonly columns: readonly number[];
  /** Nothing is read of a row that has another code in this column, whatever the letter case. */
  readonly only?: { readonly at: number; readonly code: string };
  /** In this column, numbers above `low` and up to `high` all mean the same. */
  readonly alike?: readonly { readonly at: number; readonly low: number; readonly high: number }[];
  /** A column of thousands of values. Rows that differ in it alone come together, which is far quicker. One view may have it. */
  readonly varied?: number;
}

/** Stands for the code of every row that a view's `only` passes over. */
const ANOTHER_CODE = '(another)';

const UNIT_SEPARATOR = '\u001f';

/** Any cell but a plain code is left for the counter to judge, as is a repeated header. */
function anotherCodeSql(table: Table, { at, code }: NonNullable<View['only']>): string {
  const cell = `source.c${at}::VARCHAR`;
  const kept = [code, table.columns[at] ?? ''].map((text) => sqlText(text.toLowerCase()));
  return `regexp_full_match(${cell}, '[A-Za-z0-9-]+') AND lower(${cell}) NOT IN (${kept.join(', ')}) AS another${at}`;
}

function cellSql(table: Table, { only, alike = [] }: View, at: number): string {
  const cell = `c${at}`;
  const cases = alike
    .filter((range) => range.at === at && table.decimalMark === '.')
    .map(({ low, high }) => {
      const number = `try_cast(${cell} AS DOUBLE)`;
      return `WHEN ${number} > ${low} AND ${number} <= ${high} THEN '${high}'`;
    });
  if (only !== undefined)
    cases.unshift(`WHEN another${only.at} THEN ${at === only.at ? sqlText(ANOTHER_CODE) : 'NULL'}`);
  return cases.length === 0 ? cell : `CASE ${cases.join(' ')} ELSE ${cell} END`;
}

function sourceSql(scan: DirectScan, width: number): string {
  const names = Array.from({ length: width }, (_, index) => `c${index}`);
  if (scan.type === 'parquet') return `${parquetSql(scan.path)} AS source(${names.join(', ')})`;
  const quote = sqlText(scan.hasQuoting ? '"' : '');
  // With its usual `nullstr`, DuckDB lets a row have extra empty cells, and so misses one that has slipped.
  return `read_csv(${sqlPath(scan.path)}, columns = {${names.map((name) => `${name}: 'VARCHAR'`).join(', ')}},
    delim = ${sqlText(scan.delimiter)}, quote = ${quote}, escape = ${quote}, skip = ${scan.linesBeforeData}, header = false,
    compression = '${scan.gzip ? 'gzip' : 'none'}', nullstr = '\u0001', auto_detect = false, strict_mode = true,
    hive_partitioning = false, buffer_size = 4000000) AS source`;
}

/** Says whether the file was tidy all the way. If it was not, what the counter holds is of no use. */
async function countWithDuckDb(
  table: Table,
  scan: DirectScan,
  views: readonly View[],
  counter: RowCounter,
): Promise<boolean> {
  const expressions = [
    ...new Set(views.flatMap((view) => view.columns.map((at) => cellSql(table, view, at)))),
  ];
  const layouts = views.map((view) => ({
    row: table.columns.map(() => ''),
    cells: [...new Set(view.columns)].map((at) => ({
      at,
      position: expressions.indexOf(cellSql(table, view, at)),
    })),
  }));
  const texts = [...new Set(views.flatMap(({ columns }) => columns))].map(
    (at) => `c${at}::VARCHAR AS c${at}`,
  );
  const tests = new Set(views.flatMap(({ only }) => (only ? anotherCodeSql(table, only) : [])));
  // A column of its own in each grouping set tells the views apart, even two with the same columns.
  const marks = views.map((_, view) => `${view} AS v${view}`);
  const sets = layouts.map(
    ({ cells }, view) => `(${[`v${view}`, ...cells.map(({ position }) => `e${position}`)].join(', ')})`,
  );
  const varied = views
    .flatMap((view) =>
      view.varied === undefined ? [] : expressions.indexOf(cellSql(table, view, view.varied)),
    )
    .at(0);
  const names = expressions.map((_, position) => (position === varied ? 'NULL' : `e${position}`));
  const separator = sqlText(UNIT_SEPARATOR);
  const variedSql = varied === undefined ? "''" : `replace(coalesce(e${varied}, ''), ${separator}, ' ')`;
  // Each result row ends with its entries: a count, a colon, and the varied column's value.
  const entry = `size || ':' || ${variedSql}`;
  const batches = queryRows(`
    SELECT ${names.join(', ')}, part, ${varied === undefined ? entry : `string_agg(${entry}, ${separator})`}
    FROM (SELECT ${expressions.map((_, position) => `e${position}`).join(', ')},
                 coalesce(${views.map((_, view) => `v${view}`).join(', ')}) AS part, count(*) AS size
          FROM (SELECT ${[...marks, ...expressions.map((sql, position) => `${sql} AS e${position}`)].join(', ')}
                FROM (SELECT ${[...texts, ...tests].join(', ')} FROM ${sourceSql(scan, table.columns.length)}))
          GROUP BY GROUPING SETS (${sets.join(', ')}))
    ${varied === undefined ? '' : 'GROUP BY ALL'}`);

  let total = 0;
  for await (const batch of batches) {
    for (const values of batch) {
      const view = Number(values.at(-2));
      const { row, cells } = required(layouts[view], 'the view');
      for (const each of values.at(-1)?.split(UNIT_SEPARATOR) ?? []) {
        const colon = each.indexOf(':');
        const count = Number(each.slice(0, colon));
        for (const { at, position } of cells)
          row[at] = position === varied ? each.slice(colon + 1).trim() : (values[position] ?? '');
        if (view === 0) {
          const mayBeBlankOrHeader = cells.every(({ at }) => row[at] === '' || row[at] === table.columns[at]);
          if (scan.type === 'delimited' && (mayBeBlankOrHeader || isTotalLabel(row[0]))) return false;
          total += count;
        }
        counter.add(view, row, count, undefined);
      }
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
  views: readonly View[],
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
