import { required } from '../../../support/iterate.js';
import type { Cells } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import { textAsWritten } from '../study/as-written.js';
import type { Study } from '../study/study.js';
import { detached, type Frame } from './frame.js';

export interface FileIdentity {
  /** The lender's own, or else the row's number. */
  readonly id: string;
  readonly line: number;
}

/** Reads the values of these variables as the file writes them. */
export function valuesAsWritten(
  { source }: Study,
  variables: readonly Variable[],
): (cells: Cells) => string[] {
  const readers = variables.map((variable) => textAsWritten(source, variable));
  return (cells) => readers.map((textOf) => detached(textOf(cells)));
}

/** Goes back to the table for a few of a frame's rows, so that the frame need not hold every row's text. */
export async function readFiles<Details>(
  study: Study,
  { numbers }: Frame,
  rows: Iterable<number>,
  describe: (cells: Cells) => Details,
): Promise<(row: number) => FileIdentity & Details> {
  const wanted = new Set([...rows].map((row) => numbers[row]));
  const files = new Map<number | undefined, FileIdentity & Details>();
  const idOf = valuesAsWritten(study, study.id ? [study.id] : []);
  for await (const batch of study.selection) {
    if (files.size === wanted.size) break;
    for (const row of batch) {
      if (!wanted.has(row.number) || 'problem' in row) continue;
      const [id = ''] = idOf(row.cells);
      files.set(row.number, { id: id || String(row.number), line: row.line, ...describe(row.cells) });
    }
  }
  return (row) => required(files.get(numbers[row]), 'a row of the table');
}
