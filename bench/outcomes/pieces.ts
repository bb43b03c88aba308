import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { analyzeOutcomes } from '../../shared/audits/outcomes/analyze.js';
import type { OutcomesAnalysis } from '../../shared/audits/outcomes/analysis.js';
import { outcomesOptionsSchema } from '../../shared/audits/outcomes/options.js';
import { countPiece } from '../../shared/audits/outcomes/pieces/count-piece.js';
import { mergePieces } from '../../shared/audits/outcomes/pieces/merge-pieces.js';
import { prepareLarge } from '../../shared/audits/outcomes/prepare.js';
import type { PrepareContext } from '../../shared/engine/audit-kind.js';
import { PIECE_MEGABYTES } from '../../shared/runtime/aws/settings.js';
import { FolderBlobs } from '../../shared/runtime/local/folder-blobs.js';
import { required } from '../../shared/support/iterate.js';

export interface SplitRun {
  readonly report: OutcomesAnalysis;
  readonly pieces: number;
  /** Of processor time, which is about what a worker of one core would take. */
  readonly secondsForPiece: number;
  readonly secondsToMerge: number;
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Does the workers' tasks one after another, with the file's folder in place of S3. */
export async function runInPieces(path: string, given: object): Promise<SplitRun> {
  const [blobs, key] = [new FolderBlobs(dirname(path)), basename(path)];
  const options = outcomesOptionsSchema.parse(given);
  const input = {
    blobs,
    key,
    name: key,
    bytes: (await stat(path)).size,
    pieceBytes: PIECE_MEGABYTES * 1e6,
    isScratch: true,
  };
  // With no Census tables to keep, it only adds items.
  const context: Pick<PrepareContext<null>, 'add'> = { add: () => Promise.resolve() };
  const spec = await prepareLarge(options, input, context as PrepareContext<null>);
  const count = required(spec.table.pieces, 'The number of pieces');

  const started = cpuSeconds();
  for (let index = 0, skip = 0; index < count; index++)
    skip = await countPiece(spec, { index, count, skip }, blobs);
  const counted = cpuSeconds();
  const report = analyzeOutcomes(await mergePieces(spec, count, blobs), options);
  return {
    report,
    pieces: count,
    secondsForPiece: (counted - started) / count,
    secondsToMerge: cpuSeconds() - counted,
  };
}
