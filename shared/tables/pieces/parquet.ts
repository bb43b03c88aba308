import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../support/errors.js';
import { collect } from '../../support/iterate.js';
import { withTempFolder } from '../../support/temp-folder.js';
import { whole } from '../../support/wording.js';
import { sqlPath, sqlText } from '../duckdb.js';
import { openParquet, queryParquet } from '../formats/parquet.js';
import { numbered, SAMPLED_ROWS } from '../open-table.js';
import { boundsOf, readRange, type LargeFile, type Splitter } from './large-file.js';

/** A file ends with the length of its footer, and with this. */
const MARK = 'PAR1';
const TAIL_BYTES = 8;
/** Parquet packs many rows into a byte, so pieces are also sized as if they were CSV. */
const BYTES_IN_A_CELL = 4;
const MOST_FETCHED = 400e6;
/** DuckDB holds a whole row group while it writes. */
const ROWS_IN_A_GROUP = 20_480;

/** Rows from `firstRow` up to `endRow`, in the bytes from `start` up to `end`. */
interface RowGroup {
  readonly firstRow: number;
  readonly endRow: number;
  readonly start: number;
  readonly end: number;
}

/** A copy that is blank but for its footer and what is fetched. DuckDB reads only the row groups that it needs. */
interface Outline {
  readonly rows: number;
  /** Writes these rows as a Parquet file of their own. */
  extract(firstRow: number, endRow: number, target: string): Promise<void>;
}

const CHUNK_START = 'least(nullif(dictionary_page_offset, 0), data_page_offset)';

function withOutline<T>(file: LargeFile, use: (outline: Outline) => Promise<T>): Promise<T> {
  const { name, bytes } = file;
  const damaged = (cause: string): InputError =>
    new InputError(`${name} is a damaged Parquet file: ${cause}.`);
  return withTempFolder(async (folder) => {
    const path = join(folder, 'outline.parquet');
    const numbers = async (sql: string): Promise<number[][]> =>
      (await collect(queryParquet({ path, name }, sql))).flat().map((row) => row.map(Number));

    async function fetch(start: number, end: number): Promise<void> {
      if (end - start > MOST_FETCHED) {
        throw new InputError(
          `${name} has a row group of ${whole((end - start) / 1e6)} MB, too much for one worker. Save it with smaller row groups.`,
        );
      }
      const content = await readRange(file, start, end);
      await pipeline([content], createWriteStream(path, { start, flags: 'r+' }));
    }

    const tail = await readRange(file, bytes - TAIL_BYTES, bytes);
    const footerStart = bytes - TAIL_BYTES - tail.readUInt32LE();
    if (!tail.toString('latin1').endsWith(MARK) || footerStart < 0) throw damaged('its end is missing');
    await writeFile(path, '');
    await fetch(footerStart, bytes);
    let rows = 0;
    const groups = (
      await numbers(`
        SELECT any_value(row_group_num_rows), min(${CHUNK_START}), max(${CHUNK_START} + total_compressed_size)
        FROM parquet_metadata(${sqlPath(path)}) GROUP BY row_group_id ORDER BY row_group_id`)
    ).map(([size = 0, start = 0, end = 0]): RowGroup => ({
      firstRow: rows,
      endRow: (rows += size),
      start,
      end,
    }));

    return use({
      rows,
      async extract(firstRow, endRow, target) {
        for (const group of groups)
          if (group.firstRow < endRow && group.endRow > firstRow) await fetch(group.start, group.end);
        const [[written] = []] = await numbers(`
          COPY (SELECT * EXCLUDE (file_row_number)
                FROM read_parquet(${sqlPath(path)}, file_row_number = true, hive_partitioning = false)
                WHERE file_row_number >= ${firstRow} AND file_row_number < ${endRow})
          TO ${sqlText(target)} (FORMAT parquet, ROW_GROUP_SIZE ${ROWS_IN_A_GROUP})`);
        if (written !== endRow - firstRow) throw damaged('it has fewer rows than its footer says');
      },
    });
  });
}

export const parquetSplitter: Splitter = {
  writeStart: (file, path) =>
    withOutline(file, (outline) => outline.extract(0, Math.min(SAMPLED_ROWS, outline.rows), path)),

  countPieces: (file, pieceBytes, { columns }) =>
    withOutline(file, ({ rows }) =>
      Promise.resolve(Math.ceil(Math.max(file.bytes, rows * columns.length * BYTES_IN_A_CELL) / pieceBytes)),
    ),

  openPiece: (file, cut, start, path) =>
    withOutline(file, async (outline) => {
      const [firstRow, endRow] = boundsOf(cut, outline.rows);
      await outline.extract(firstRow, endRow, path);
      const { records, directScan } = await openParquet({ path, name: file.name });
      return { table: { ...start, ...numbered(records), directScan }, lines: endRow - firstRow, overhang: 0 };
    }),
};
