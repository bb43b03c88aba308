import { InputError, messageOf } from '../../support/errors.js';
import { collect } from '../../support/iterate.js';
import type { NamedFile } from '../bytes.js';
import { queryRows, sqlPath } from '../duckdb.js';
import type { TableContent } from '../table.js';

export const parquetSql = (path: string): string =>
  `read_parquet(${sqlPath(path)}, hive_partitioning = false)`;

export async function* queryParquet({ path, name }: NamedFile, sql: string): AsyncGenerator<string[][]> {
  try {
    yield* queryRows(sql);
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]?.replaceAll(path, name) ?? '';
    throw new InputError(`${name} is a damaged Parquet file: ${cause}`);
  }
}

/** Parquet has no lines, so each row's position stands in. */
export async function openParquet(file: NamedFile): Promise<TableContent> {
  const { path } = file;
  const described = await collect(queryParquet(file, `DESCRIBE SELECT * FROM ${parquetSql(path)}`));
  return {
    format: 'parquet',
    columns: described.flat().map(([column = '']) => column),
    usualDecimalMark: '.',
    directScan: { type: 'parquet', path },
    async *records() {
      let line = 0;
      for await (const rows of queryParquet(file, `SELECT COLUMNS(*)::VARCHAR FROM ${parquetSql(path)}`)) {
        yield rows.map((cells) => ({ line: ++line, cells }));
      }
    },
  };
}
