import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { DuckDBResult } from '@duckdb/node-api';

/** Beyond this, grouping spills to disk. */
const MEMORY_LIMIT = '400MB';

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** DuckDB reads a path as a pattern or a URL, unless it is absolute and its wildcards are escaped. */
export const sqlPath = (path: string): string => sqlText(resolve(path).replace(/[*?[]/g, '[$&]'));

async function* textRows(result: DuckDBResult): AsyncGenerator<string[][]> {
  for await (const rows of result.yieldRows()) {
    yield rows.map((row) => row.map((value) => (value === null ? '' : String(value).trim())));
  }
}

/** Streams a query's rows as text, from a database that lives only as long, and that never uses the network. */
export async function* queryRows(sql: string): AsyncGenerator<string[][]> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const spill = await mkdtemp(join(tmpdir(), 'evenhand-'));
  try {
    const instance = await DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      memory_limit: MEMORY_LIMIT,
      temp_directory: spill,
    });
    const connection = await instance.connect();
    try {
      yield* textRows(await connection.stream(sql));
    } finally {
      connection.closeSync();
      instance.closeSync();
    }
  } finally {
    await rm(spill, { recursive: true, force: true });
  }
}
