import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { AuditInput, LargeInput, PrepareContext } from '../../engine/audit-kind.js';
import { InputError, TooLargeError } from '../../support/errors.js';
import { sha256OfFile } from '../../support/hash.js';
import { whole } from '../../support/wording.js';
import { requireSplitter, withStart } from '../../tables/pieces/splitter.js';
import type { Table } from '../../tables/table.js';
import { PROCEDURE } from '../common/procedure.js';
import { bisgColumns } from './bisg/grouping.js';
import { readCensusTables, type CensusTables } from './bisg/tables.js';
import type { OutcomesOptions } from './options.js';
import { startKey } from './pieces/scratch.js';
import { refuseTooMuchToGather } from './rows/limits.js';
import type { Spec } from './spec.js';
import { openSource, openStudy, type Study } from './study/study.js';

/** The rows are not kept, so the hash ties the evidence to the file. Past this, it would slow the audit by much. */
const LARGEST_HASHED = 128 * 1024 * 1024;

/** Other forms hold more rows a byte, or are slower. */
const LAMBDA_MEGABYTES = { plain: 400, other: 40 };

/** For a table that is not split, as when the library runs in a function of the user's own. */
function refuseTooMuchForLambda({ name, directScan }: Table, bytes: number): void {
  if (process.env.AWS_LAMBDA_FUNCTION_NAME === undefined) return;
  const { plain, other } = LAMBDA_MEGABYTES;
  if (bytes <= (directScan?.type === 'delimited' && !directScan.gzip ? plain : other) * 1e6) return;
  throw new TooLargeError(
    `${name} is ${whole(bytes / 1e6)} MB. One Lambda function reads up to ${plain} MB of CSV with its header on the first ` +
      `line, or ${other} MB in any other form. Upload it as CSV or Parquet to a deployment, which splits it.`,
  );
}

async function censusFor(study: Study, { config }: PrepareContext<null>): Promise<CensusTables | undefined> {
  const { bisg } = study.options;
  if (bisg === undefined) return undefined;
  bisgColumns(study);
  if (bisg.tables !== undefined) return bisg.tables;
  if (config.census !== undefined) return readCensusTables(config.census);
  throw new InputError(
    'BISG needs Census tables: give --surname-table and --zip-table, or set "census" in the configuration.',
  );
}

async function specOf(study: Study, context: PrepareContext<null>): Promise<Omit<Spec, 'table'>> {
  const { options } = study;
  const census = await censusFor(study, context);
  return {
    procedure: PROCEDURE,
    options: { ...options, bisg: options.bisg && { ...options.bisg, tables: undefined } },
    censusKey: census && (await context.keep('census.json', JSON.stringify(census))),
  };
}

export async function prepare(
  options: OutcomesOptions,
  input: AuditInput,
  context: PrepareContext<null>,
): Promise<Spec> {
  const study = await openStudy(input, options);
  const bytes = input.type === 'path' ? (await stat(input.path)).size : undefined;
  refuseTooMuchForLambda(study.source.table, bytes ?? 0);
  const spec = await specOf(study, context);

  // With one record a line, a record's line is its position.
  const key = await (input.type === 'path'
    ? context.keepFile('table', input.path)
    : context.keep('table', `[${input.rows.map((row) => JSON.stringify(row ?? null)).join(',\n')}]`));
  await context.add(null);
  const isHashed = input.type === 'path' && (bytes ?? 0) <= LARGEST_HASHED;
  const sha256 = isHashed ? await sha256OfFile(input.path) : undefined;
  return { ...spec, table: { name: study.source.table.name, key, bytes, sha256 } };
}

/** Reads only the table's start, and keeps that, so that every worker opens the same study. */
export async function prepareLarge(
  options: OutcomesOptions,
  input: LargeInput,
  context: PrepareContext<null>,
): Promise<Spec> {
  const { blobs, name, key, bytes, pieceBytes, isScratch } = input;
  const splitter = await requireSplitter({ ...input, encoding: options.encoding });
  return withStart(
    input,
    splitter,
    async (start) => (await openSource(start, options)).table,
    async (start) => {
      const study = await openStudy(start, options);
      if (study.conditions.length === 0) refuseTooMuchToGather(study, bytes);
      const spec = await specOf(study, context);
      const pieces = await splitter.countPieces(input, pieceBytes, study.source.table);
      // An item for each piece, and one that merges them.
      for (let item = 0; item <= pieces; item++) await context.add(null);
      if (isScratch) await blobs.put(startKey(key), createReadStream(start.path));
      const sha256 =
        isScratch && bytes <= LARGEST_HASHED ? await blobs.withFile(key, sha256OfFile) : undefined;
      return { ...spec, table: { name, key, bytes, sha256, pieces } };
    },
  );
}
