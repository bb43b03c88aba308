import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { EvenhandClient } from '../shared/client/client.js';
import { InputError } from '../shared/support/errors.js';
import type { TableSource } from '../shared/tables/table.js';
import { withApi } from './connect.js';
import type { CommonFlags } from './options.js';
import { fileInput } from './run-audit.js';

const PAGE_SIZE = 500;

export interface InputFlags extends CommonFlags {
  readonly signedOff?: boolean;
  readonly from?: string;
  readonly to?: string;
  readonly domain?: string;
  readonly examples?: boolean;
}

async function* signedOffLines(
  api: EvenhandClient,
  { from, to, domain = 'lending', examples }: InputFlags,
): AsyncGenerator<string> {
  const { signedDecisionSchema } = await import('../shared/review/decisions.js');
  const decisions = api.items('/v1/decisions', signedDecisionSchema, {
    from,
    to,
    domain,
    examples,
    limit: PAGE_SIZE,
  });
  let isEmpty = true;
  for await (const { auditId, caseId, at, decision, application } of decisions) {
    isEmpty = false;
    yield `${JSON.stringify({ ...application, id: `${auditId}/${caseId}`, date: at, decision })}\n`;
  }
  if (isEmpty) throw new InputError(`No ${domain} decision was signed off in that period.`);
}

/** Lends the table to analyze: the user's file, or the signed-off decisions of a period, written out for the purpose. */
export async function withDecisions(
  file: string | undefined,
  flags: InputFlags,
  use: (input: TableSource) => Promise<void>,
): Promise<void> {
  const { signedOff, from, to, domain, examples } = flags;
  const wantsSignedOff = [signedOff, from, to, domain, examples].some((flag) => flag !== undefined);
  if (wantsSignedOff === (file !== undefined)) {
    throw new InputError('Give either a file of decisions, or --signed-off with its --from and --to.');
  }
  if (file !== undefined) return use(fileInput(file));

  const folder = await mkdtemp(join(tmpdir(), 'evenhand-'));
  try {
    const path = join(folder, 'decisions.jsonl');
    await withApi(flags, (api) => writeFile(path, signedOffLines(api, flags)));
    const name = ['signed-off decisions', from && `from ${from}`, to && `to ${to}`].filter(Boolean).join(' ');
    await use({ type: 'path', path, name });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
