import { writeFile } from 'node:fs/promises';
import { collect, range, required } from '../../support/iterate.js';
import { CHUNK_BYTES } from '../bytes.js';
import { DELIMITERS } from '../formats/delimited.js';
import { dataRecords } from '../formats/grid.js';
import { MAX_LINES_IN_A_RECORD, nextRecordStart, splitRecords } from '../formats/split-records.js';
import { MAX_RECORD_LENGTH, tooLong } from '../limits.js';
import { numbered, SAMPLED_ROWS } from '../open-table.js';
import type { Table } from '../table.js';
import { linesIn, MAX_BYTES_IN_A_CHARACTER } from '../text.js';
import { boundsOf, readRange, type LargeFile, type Splitter } from './large-file.js';

/** It holds all the text by which the layout is judged, in any encoding. */
const START_BYTES = 2 ** 20;
const LINE_BYTES = 4096;
const LINES_IN_A_BATCH = 500;

/** A return at the end of the text may yet be followed by its line feed. */
const LINE_END = /\n|\r(?=[^\n])/;

/** Where the first line at or after this byte starts. A line end is a character by itself, so none is cut. */
async function lineStart(file: LargeFile, offset: number): Promise<number> {
  if (offset === 0) return 0;
  for (let length = LINE_BYTES; length <= 2 * MAX_RECORD_LENGTH * MAX_BYTES_IN_A_CHARACTER; length *= 2) {
    const at = (await readRange(file, offset - 1, offset + length)).toString('latin1').search(LINE_END);
    if (at >= 0) return offset + at;
    if (offset + length >= file.bytes) return file.bytes;
  }
  throw tooLong(file, 'line');
}

async function linesBetween(file: LargeFile, start: number, end: number): Promise<string[]> {
  const bytes = await readRange(file, start, end);
  // The encoding is judged chunk by chunk, as in a whole file, so that one stray byte spoils no more.
  const chunks = range(0, Math.ceil(bytes.length / CHUNK_BYTES)).map((chunk) =>
    bytes.subarray(chunk * CHUNK_BYTES, (chunk + 1) * CHUNK_BYTES),
  );
  return (await collect(linesIn(file, chunks))).flat();
}

/** As far as a record that starts before this line can reach. */
async function linesAfter(file: LargeFile, start: number): Promise<string[]> {
  for (let length = START_BYTES; ; length *= 2) {
    const end = await lineStart(file, start + length);
    const lines = await linesBetween(file, start, end);
    if (lines.length > MAX_LINES_IN_A_RECORD || end === file.bytes) return lines;
  }
}

async function linesAboveData({ rows }: Table): Promise<number> {
  for await (const { line } of rows) return line - 1;
  return 0;
}

/**
 * A line break may lie inside quotes, and only the text before it can tell. So a piece is told how many lines to
 * skip, and says how many the next one must.
 */
export const delimitedSplitter: Splitter = {
  async writeStart(file, path, open) {
    for (let length = START_BYTES; ; length *= 2) {
      await writeFile(path, await readRange(file, 0, length));
      const { rows } = await open();
      // The record that is cut off may read as many broken ones.
      if (length >= file.bytes || (await collect(rows)).length > SAMPLED_ROWS + MAX_LINES_IN_A_RECORD) return;
    }
  },

  countPieces: ({ bytes }, pieceBytes) => Promise.resolve(Math.ceil(bytes / pieceBytes)),

  async openPiece(file, cut, start, path) {
    const { delimiter, hasQuoting, layout } = required(start.reading, 'How the file is read');
    const [from, to] = boundsOf(cut, file.bytes);
    const end = await lineStart(file, to);
    const own = await linesBetween(file, await lineStart(file, from), end);
    const skip = cut.index === 0 ? await linesAboveData(start) : cut.skip;

    const mayRunOver = hasQuoting && own.slice(-MAX_LINES_IN_A_RECORD).some((line) => line.includes('"'));
    const lines = mayRunOver ? own.concat(await linesAfter(file, end)) : own;
    const next = mayRunOver
      ? nextRecordStart(lines, delimiter, skip, own.length)
      : Math.max(skip, own.length);

    const batches = range(0, Math.ceil((next - skip) / LINES_IN_A_BATCH))
      .map((batch) => skip + batch * LINES_IN_A_BATCH)
      .map((first) => lines.slice(first, Math.min(first + LINES_IN_A_BATCH, next)));
    const records = dataRecords(
      () => splitRecords(batches, delimiter, hasQuoting, skip + 1),
      { ...layout, headerLine: 0 },
      false,
    );
    await writeFile(
      path,
      batches.map((batch) => `${batch.join('\n')}\n`),
    );
    const directScan = DELIMITERS.includes(delimiter)
      ? ({ type: 'delimited', path, delimiter, hasQuoting, gzip: false, linesBeforeData: 0 } as const)
      : undefined;
    return {
      table: { ...start, ...numbered(records), directScan },
      lines: own.length,
      overhang: next - own.length,
    };
  },
};
