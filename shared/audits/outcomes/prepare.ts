import { stat } from 'node:fs/promises';
import { z } from 'zod';
import type { AuditInput, PrepareContext } from '../../engine/audit-kind.js';
import { InputError, TooLargeError } from '../../support/errors.js';
import { sha256OfFile } from '../../support/hash.js';
import { whole } from '../../support/wording.js';
import type { Table } from '../../tables/table.js';
import { PROCEDURE, procedureShape } from '../common/procedure.js';
import { bisgColumns } from './bisg/grouping.js';
import { readCensusTables, type CensusTables } from './bisg/tables.js';
import { outcomesOptionsSchema, type OutcomesOptions } from './options.js';
import { openStudy, type Study } from './study/study.js';

const MEGABYTE = 1_000_000;

/** A file is copied within one API request, and read within one task. Other forms hold more rows a byte, or are slower. */
const LAMBDA_MEGABYTES = { plain: 400, other: 40 };

export const specSchema = z.object({
  ...procedureShape,
  options: outcomesOptionsSchema,
  /** `key` is in the blob store, as is `censusKey`. */
  table: z.object({
    name: z.string(),
    key: z.string(),
    bytes: z.int().optional(),
    sha256: z.string().optional(),
  }),
  censusKey: z.string().optional(),
});
export type Spec = z.infer<typeof specSchema>;

/** The rows are not kept, so the hash ties the evidence to the file. Past this, it would slow the audit by much. */
const LARGEST_HASHED = 128 * 1024 * 1024;

export function refuseTooMuchForLambda({ name, directScan }: Table, bytes: number): void {
  if (process.env.AWS_LAMBDA_FUNCTION_NAME === undefined) return;
  const { plain, other } = LAMBDA_MEGABYTES;
  if (bytes <= (directScan?.type === 'delimited' && !directScan.gzip ? plain : other) * MEGABYTE) return;
  throw new TooLargeError(
    `${name} is ${whole(bytes / MEGABYTE)} MB. A deployment takes up to ${plain} MB of CSV with its header on the first ` +
      `line, or ${other} MB in any other form. Run "evenhand outcomes" on your own machine, or split the file.`,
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

export async function prepare(
  options: OutcomesOptions,
  input: AuditInput,
  context: PrepareContext<null>,
): Promise<Spec> {
  const study = await openStudy(input, options);
  const { table } = study.source;
  const bytes = input.type === 'path' ? (await stat(input.path)).size : undefined;
  refuseTooMuchForLambda(table, bytes ?? 0);
  const census = await censusFor(study, context);

  // With one record a line, a record's line is its position.
  const key = await (input.type === 'path'
    ? context.keepFile('table', input.path)
    : context.keep('table', `[${input.rows.map((row) => JSON.stringify(row ?? null)).join(',\n')}]`));
  await context.add(null);
  const isHashed = input.type === 'path' && (bytes ?? 0) <= LARGEST_HASHED;
  return {
    procedure: PROCEDURE,
    options: { ...options, bisg: options.bisg && { ...options.bisg, tables: undefined } },
    table: { name: table.name, key, bytes, sha256: isHashed ? await sha256OfFile(input.path) : undefined },
    censusKey: census && (await context.keep('census.json', JSON.stringify(census))),
  };
}
