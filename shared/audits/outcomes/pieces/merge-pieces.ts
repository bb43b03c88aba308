import type { BlobStore } from '../../../runtime/ports/blob-store.js';
import { InputError } from '../../../support/errors.js';
import type { TableRow } from '../../../tables/table.js';
import { observeRows, type Observation } from '../observe.js';
import { refuseTooMuchToGather } from '../rows/limits.js';
import type { Spec } from '../spec.js';
import { emptyCounter } from '../tally/tally-table.js';
import { PieceFiles, withStudy } from './scratch.js';

interface Merged {
  readonly files: PieceFiles;
  readonly linesBefore: number;
  readonly rowsBefore: number;
}

/** The rows that the pieces selected, with their places in the whole table. */
async function* selectedRows(pieces: readonly Merged[]): AsyncGenerator<TableRow[]> {
  for (const { files, linesBefore, rowsBefore } of pieces) {
    for await (const batch of files.rows())
      yield batch.map((row) => ({ ...row, line: linesBefore + row.line, number: rowsBefore + row.number }));
  }
}

/**
 * Of each piece, it takes only the reading that starts where the one before it ended. So whatever the queue did, every
 * row is counted once, or a file is missing and this fails.
 */
export const mergePieces = (spec: Spec, count: number, blobs: BlobStore): Promise<Observation> =>
  withStudy(spec, blobs, async (study, estimate) => {
    const counter = emptyCounter(study, estimate);
    const merged: Merged[] = [];
    let [skip, linesBefore, selectedBytes] = [0, 0, 0];
    for (let index = 0; index < count; index++) {
      const files = new PieceFiles(blobs, spec, { index, count, skip });
      const piece = await files.count();
      if ('refusal' in piece) throw new InputError(piece.refusal);
      merged.push({ files, linesBefore, rowsBefore: counter.rowsRead });
      counter.merge(piece.sums, linesBefore);
      skip = piece.overhang;
      linesBefore += piece.lines;
      selectedBytes += piece.selectedBytes;
    }
    const tallies = counter.finish();
    refuseTooMuchToGather(study, selectedBytes);
    return observeRows(
      { ...study, selection: { [Symbol.asyncIterator]: () => selectedRows(merged) } },
      tallies,
    );
  });
