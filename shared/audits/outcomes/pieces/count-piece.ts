import { join } from 'node:path';
import type { BlobStore } from '../../../runtime/ports/blob-store.js';
import { InputError } from '../../../support/errors.js';
import { required } from '../../../support/iterate.js';
import { withTempFolder } from '../../../support/temp-folder.js';
import type { Cut } from '../../../tables/pieces/large-file.js';
import { requireSplitter } from '../../../tables/pieces/splitter.js';
import type { Table, TableRow } from '../../../tables/table.js';
import { rowAnalysesOf } from '../rows/limits.js';
import type { Spec } from '../spec.js';
import { isSelected } from '../study/conditions.js';
import type { Study } from '../study/study.js';
import { countTable } from '../tally/tally-table.js';
import { PieceFiles, withStudy } from './scratch.js';

/** Resolves to their size as CSV. */
async function saveSelectedRows(study: Study, table: Table, files: PieceFiles): Promise<number> {
  let bytes = 0;
  async function* selected(): AsyncGenerator<TableRow[]> {
    for await (const batch of table.batches) {
      const rows = batch.filter((row) => isSelected(study.conditions, row));
      for (const { cells } of rows) for (const cell of cells) bytes += cell.length + 1;
      yield rows;
    }
  }
  await files.saveRows(selected());
  return bytes;
}

/** Saves one piece's sums, and its selected rows if an analysis needs them. It resolves to the piece's overhang. */
export async function countPiece(spec: Spec, cut: Cut, blobs: BlobStore): Promise<number> {
  const { name, key, bytes } = spec.table;
  const file = {
    blobs,
    name,
    key,
    bytes: required(bytes, "The table's size"),
    encoding: spec.options.encoding,
  };
  const splitter = await requireSplitter(file);
  const files = new PieceFiles(blobs, spec, cut);
  return withStudy(spec, blobs, (study, estimate) =>
    withTempFolder(async (folder) => {
      const { table, ...seam } = await splitter.openPiece(
        file,
        cut,
        study.source.table,
        join(folder, 'piece'),
      );
      try {
        const { sums } = await countTable(study, estimate, table);
        const selectedBytes =
          rowAnalysesOf(study).length > 0 ? await saveSelectedRows(study, table, files) : 0;
        await files.saveCount({ ...seam, sums, selectedBytes });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        await files.saveCount({ ...seam, refusal: error.message });
      }
      return seam.overhang;
    }),
  );
}
