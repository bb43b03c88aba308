import { createPublicKey } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { ConflictError, InputError, NotFoundError, TooLargeError } from '../support/errors.js';
import { idPrefixAt } from '../support/ids.js';
import { collect, inBatches } from '../support/iterate.js';
import { packageVersion } from '../support/package-files.js';
import { whole } from '../support/wording.js';
import { addDays, isInOrder, periodSchema, startOfDay, type Period } from '../support/dates.js';
import { redactLine } from './entry.js';
import { COMMON_LOGS, IMAGE_RATINGS_LOG, leavesEvidence, refusePurged, type Evidence } from './evidence.js';
import { compress, type KeptFile, type Part } from './log.js';
import type { LogPage, Manifest, SignedManifest } from './manifest.js';
import { handoversIn } from './rotation.js';
import { fingerprintOf } from './signatures.js';

/** These keep a manifest and a page within the size and time that one API response may take. */
const MAX_AUDITS = 10_000;
const AUDITS_AT_ONCE = 100;
const PAGE = { parts: 100, characters: 2_000_000 };

export const exportRequestSchema = z
  .strictObject({
    auditId: z.string().optional(),
    auditIds: z
      .array(z.string())
      .min(1)
      .max(AUDITS_AT_ONCE)
      .optional()
      .describe("Several, such as an exam's"),
    ...periodSchema.shape,
    redacted: z.boolean().default(false),
  })
  .refine(isInOrder, 'the period ends before it starts')
  .refine(
    ({ auditId, auditIds, from, to }) =>
      [auditId, auditIds, from ?? to].filter((it) => it !== undefined).length === 1,
    'name either one audit or a period',
  );
export type ExportRequest = z.infer<typeof exportRequestSchema>;

type Contents = Pick<Manifest, 'logs' | 'leftOut' | 'period' | 'timeZone'>;

const listing = (id: string, { entries, head, number }: Part): Manifest['logs'][number] => ({
  id,
  entries,
  head,
  parts: number,
});

/** Fixes and signs what an export will hold. Its logs are then read by `readLogPage`. */
export async function signManifest(
  evidence: Evidence,
  request: ExportRequest,
  timeZone = 'UTC',
): Promise<SignedManifest> {
  const { auditId, auditIds, redacted, ...period } = request;
  const ids = auditId === undefined ? auditIds : [auditId];
  const { signer, clock } = evidence.runtime;
  const contents = await (ids ? ofAudits(evidence, ids) : ofPeriod(evidence, period, timeZone));
  const key = createPublicKey(await signer.publicKey());
  const handovers = await collect(handoversIn(evidence).values());
  const manifest: Manifest = {
    format: 1,
    evenhand: packageVersion(),
    exportedAt: new Date(clock.now()).toISOString(),
    key: fingerprintOf(key),
    handovers: handovers.length > 0 ? handovers : undefined,
    redacted,
    ...contents,
  };
  const text = `${JSON.stringify(manifest, undefined, 2)}\n`;
  return {
    manifest: text,
    signature: Buffer.from(await signer.sign(Buffer.from(text))).toString('base64'),
    publicKey: key.export({ type: 'spki', format: 'pem' }).toString(),
  };
}

const ofAudits = async (evidence: Evidence, ids: readonly string[]): Promise<Contents> => ({
  logs: await Promise.all([...new Set(ids)].map((id) => sealedLog(evidence, id))),
  leftOut: [],
});

async function sealedLog(evidence: Evidence, id: string): Promise<Manifest['logs'][number]> {
  refusePurged(await evidence.custodyOf(id));
  const end = await evidence.complete(id);
  if (!end)
    throw new ConflictError(`Audit ${id} has not ended, so it is not sealed. Let it finish, or cancel it.`);
  return listing(id, end);
}

async function ofPeriod(evidence: Evidence, period: Period, timeZone: string): Promise<Contents> {
  const contents: Contents = { period, ...(timeZone !== 'UTC' && { timeZone }), logs: [], leftOut: [] };
  for await (const ids of inBatches(await auditsStartedIn(evidence, period, timeZone), AUDITS_AT_ONCE)) {
    const ends = await Promise.all(
      ids.map(async (id) => ({
        id,
        end: (await evidence.custodyOf(id)).purge ? ('purged' as const) : await evidence.complete(id),
      })),
    );
    for (const { id, end } of ends) {
      if (typeof end === 'object') contents.logs.push(listing(id, end));
      else contents.leftOut.push({ id, cause: end ?? 'not-ended' });
    }
  }
  // An installation may rate images, and audit nothing.
  if (
    contents.logs.length + contents.leftOut.length === 0 &&
    !(await evidence.log(IMAGE_RATINGS_LOG).lastPart())
  )
    throw new InputError('No audit was started in that period.');
  for (const id of COMMON_LOGS) {
    const end = await evidence.log(id).lastPart();
    if (end) contents.logs.push(listing(id, end));
  }
  return contents;
}

/** An audit that is running is not yet in custody, and one that was purged is no longer in the engine. */
async function auditsStartedIn(
  { audits, custody }: Evidence,
  { from, to }: Period,
  timeZone: string,
): Promise<string[]> {
  const prefixOf = (day: string): string => idPrefixAt(startOfDay(timeZone, day));
  const after = from === undefined ? undefined : prefixOf(from);
  const before = to === undefined || to.startsWith('9999') ? undefined : prefixOf(addDays(to, 1));
  const ids = new Set<string>();
  for (const collection of [audits.audits, custody]) {
    for await (const { key, value } of collection.scan({ after })) {
      if (before !== undefined && key >= before) break;
      if ('tags' in value && !leavesEvidence(value)) continue;
      if (ids.add(key).size > MAX_AUDITS) {
        throw new TooLargeError(
          `That period has over ${whole(MAX_AUDITS)} audits. Export it in shorter periods.`,
        );
      }
    }
  }
  return [...ids].sort();
}

export interface LogPageRequest {
  /** The last part already read, or 0. */
  readonly after: number;
  /** The manifest's count of parts. The log may have grown since. */
  readonly parts: number;
  readonly redacted: boolean;
}

export async function readLogPage(evidence: Evidence, id: string, request: LogPageRequest): Promise<LogPage> {
  const { after, parts, redacted } = request;
  const log = evidence.log(id);
  const files: KeptFile[] = [];
  let [text, through] = ['', after];
  for await (const part of log.partsAfter(after)) {
    if (part.number > parts || text.length >= PAGE.characters || through - after >= PAGE.parts) break;
    text += gunzipSync(await log.readPart(part)).toString();
    files.push(...part.files);
    through = part.number;
  }
  if (through === after) throw new NotFoundError(`The log "${id}" has no part ${after + 1}.`);
  const shown = redacted ? text.replace(/[^\n]+/g, redactLine) : text;
  return { gzip: (await compress(shown)).toString('base64'), files: redacted ? [] : files, through };
}

export async function readChunk(
  evidence: Evidence,
  id: string,
  file: number,
  chunk: number,
): Promise<Uint8Array> {
  const bytes = await evidence.log(id).readChunk(file, chunk);
  if (!bytes) throw new NotFoundError(`The log "${id}" has no chunk ${chunk} of file ${file}.`);
  return bytes;
}
