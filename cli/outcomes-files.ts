import {
  matchedPairs,
  narrowTables,
  openStudy,
  readCensusTables,
  resampledRows,
  reweighedRows,
  tallyTable,
  type CensusTables,
  type OutcomesOptions,
} from '../shared/audits/outcomes/index.js';
import type { AuditInput } from '../shared/engine/audit-kind.js';
import { csvLine, type Cell } from '../shared/reports/parts/csv.js';
import { InputError } from '../shared/support/errors.js';
import { inBatches } from '../shared/support/iterate.js';
import { checkOutputPath, writeOutput } from './write-output.js';

const LINES_PER_WRITE = 500;

/** The files of `evenhand outcomes` that stay on this machine, wherever the audit runs. */
export interface FileFlags {
  readonly surnameTable?: string;
  readonly zipTable?: string;
  readonly matchedOut?: string;
  readonly allPairs?: boolean;
  readonly weightsOut?: string;
  readonly resampleOut?: string;
}

export async function checkOutputs(
  { matchedOut, weightsOut, resampleOut }: FileFlags,
  input: AuditInput,
): Promise<void> {
  for (const path of [matchedOut, weightsOut, resampleOut])
    if (path !== undefined) await checkOutputPath(path, input.type === 'path' ? input.path : undefined);
}

export async function censusTablesFor(
  { surnameTable: surnames, zipTable: zipAreas }: FileFlags,
  input: AuditInput,
  options: OutcomesOptions,
): Promise<CensusTables | undefined> {
  if (surnames === undefined && zipAreas === undefined) return undefined;
  if (surnames === undefined || zipAreas === undefined)
    throw new InputError('--surname-table and --zip-table go together.');
  return narrowTables(await openStudy(input, options), await readCensusTables({ surnames, zipAreas }));
}

async function* csvText(rows: AsyncIterable<readonly Cell[]>): AsyncGenerator<string> {
  // A negative number is no formula, and must stay a number for whatever trains on the file.
  const keepNumber = (cell: Cell): Cell =>
    typeof cell === 'string' && /^-[\d.]+(e[+-]?\d+)?$/i.test(cell) && Number.isFinite(Number(cell))
      ? Number(cell)
      : cell;
  for await (const batch of inBatches(rows, LINES_PER_WRITE))
    yield batch.map((cells) => csvLine(cells.map(keepNumber))).join('');
}

/** These hold applicants' rows, which an audit does not keep, so they are made from the input itself. */
export async function writeRowFiles(
  flags: FileFlags,
  input: AuditInput,
  options: OutcomesOptions,
): Promise<void> {
  const { matchedOut, weightsOut, resampleOut } = flags;
  if ((matchedOut ?? weightsOut ?? resampleOut) === undefined) return;
  const study = await openStudy(input, options);
  if (weightsOut !== undefined) await writeOutput(weightsOut, csvText(reweighedRows(study)));
  if (resampleOut !== undefined) await writeOutput(resampleOut, csvText(resampledRows(study)));
  if (matchedOut === undefined || study.qualifications === undefined) return;
  const { groupings } = await tallyTable(study, undefined);
  await writeOutput(
    matchedOut,
    csvText(matchedPairs(study, study.qualifications, groupings, flags.allPairs ?? false)),
  );
}
