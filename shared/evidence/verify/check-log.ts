import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import type { Entry } from '../entry.js';
import { keptFilePath, logPath } from '../manifest.js';
import { fileContentSchema } from '../sealed.js';
import { ChainCheck, type ChainExpectation } from './chain-check.js';
import type { Problem } from './check-manifest.js';
import { linesOf } from './lines.js';
import type { Place, SealedAudit } from './recompute.js';

export interface CheckedLog {
  readonly problems: Problem[];
  readonly sealed?: SealedAudit;
}

/** Checks one log and the files that it names, and crosses them off `unclaimed`. */
export async function checkLog(
  folder: string,
  expected: ChainExpectation,
  unclaimed: Set<string>,
  onEntry: (entry: Entry) => void,
): Promise<CheckedLog> {
  const file = logPath(expected.id);
  if (!unclaimed.delete(file)) return { problems: [{ file, problem: 'is missing' }] };

  const path = join(folder, file);
  const chain = new ChainCheck(expected);
  const fileProblems: Problem[] = [];
  const items: Place[] = [];
  const ends: { audit?: Entry; outcome?: Entry } = {};
  for await (const { bytes, offset } of linesOf(path)) {
    const entry = chain.next(bytes);
    if (!entry) continue;
    onEntry(entry);
    if (entry.type === 'item') items.push({ number: entry.number, offset, length: bytes.length });
    if (entry.type === 'audit' || entry.type === 'outcome') ends[entry.type] ??= entry;
    if (entry.type === 'file')
      fileProblems.push(...(await checkKeptFile(folder, expected.id, entry, unclaimed)));
  }
  const { audit, outcome } = ends;
  return {
    problems: [...chain.finish().map((problem) => ({ file, problem })), ...fileProblems],
    sealed: audit && outcome && { path, audit, outcome, items },
  };
}

async function checkKeptFile(
  folder: string,
  logId: string,
  entry: Entry,
  unclaimed: Set<string>,
): Promise<Problem[]> {
  const kept = fileContentSchema.safeParse(entry.content).data;
  if (!kept) return [];
  const file = keptFilePath(logId, Number(entry.facts.file), kept.name);
  if (!unclaimed.delete(file)) return [{ file, problem: 'is missing' }];
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(join(folder, file)) as AsyncIterable<Buffer>) hash.update(chunk);
  return hash.digest('hex') === kept.sha256 ? [] : [{ file, problem: 'was changed' }];
}
