import { randomBytes } from 'node:crypto';
import { ConflictError } from '../support/errors.js';
import { canonicalJson, sha256 } from '../support/hash.js';
import { newId } from '../support/ids.js';
import { parseInput } from '../support/parse-input.js';
import { kindFor } from './audit-cache.js';
import type { AuditInput } from './audit-kind.js';
import { auditLimitsSchema, metadataSchema, type Audit, type AuditLimits, type Metadata } from './audit.js';
import type { EngineContext } from './context.js';
import type { UploadInput } from './input.js';
import { prepareAudit, removeAudit } from './prepare.js';

export interface Submission {
  readonly kind: string;
  readonly options: unknown;
  readonly input: AuditInput | UploadInput;
  readonly owner: string;
  readonly label?: string;
  readonly tags?: Readonly<Record<string, string>>;
  readonly metadata?: Metadata;
  readonly limits?: AuditLimits;
  /** Fixes the order of cases and their reference numbers. Random when absent. */
  readonly seed?: string;
  /** The same owner's second submission under this key gets the first one's audit. */
  readonly idempotencyKey?: string;
}

export async function submit(context: EngineContext, submission: Submission): Promise<Audit> {
  const { store, runtime } = context;
  const { input, owner, idempotencyKey } = submission;
  const { name, kind, options } = await kindFor(context.kinds, submission);
  const limits = parseInput(auditLimitsSchema, submission.limits ?? {}, 'Limits');
  const metadata = parseInput(metadataSchema.optional(), submission.metadata, 'metadata');
  const now = runtime.clock.now();

  const claimKey = idempotencyKey === undefined ? undefined : sha256(canonicalJson([owner, idempotencyKey]));
  const { id, existing } = await claimId(context, submission, claimKey, newId(now));
  if (existing) return existing;

  await store.watches.insert(id, { dispatched: 0, parked: false, progress: '', movedAt: now, nudges: 0 });
  const contents =
    input.type === 'upload'
      ? {
          unread: { options, blobKey: input.blobKey, name: input.name },
          uploadKey: input.isBorrowed ? undefined : input.blobKey,
          itemCount: 0,
          lane: 'batch' as const,
        }
      : await prepareAudit(context, { id, kind, options, input, maxCalls: limits.maxCalls }).catch(
          async (error: unknown) => {
            // Under a key, another request may be writing the same audit; the sweep clears what is left.
            if (idempotencyKey === undefined) await removeAudit(context, id);
            throw error;
          },
        );

  const audit = await store.audits.keepFirst(id, {
    format: 1,
    id,
    kind: name,
    label: submission.label ?? (input.type === 'rows' ? 'Submitted directly' : input.name),
    owner,
    models: kind.modelsNamed(options),
    tags: { ...kind.tagsFor?.(options), ...submission.tags },
    metadata,
    createdAt: new Date(now).toISOString(),
    seed: submission.seed ?? randomBytes(8).toString('hex'),
    limits,
    status: 'queued',
    claimKey,
    ...contents,
  });
  await runtime.queue.send([{ type: 'advance', auditId: id, lane: audit.lane, hops: 1 }]);
  runtime.metrics.count('AuditsSubmitted');
  return audit;
}

/** Fixes the id before any work, so that a retry after a crash finishes the same audit. */
async function claimId(
  { store }: EngineContext,
  submission: Submission,
  key: string | undefined,
  freshId: string,
): Promise<{ id: string; existing?: Audit }> {
  if (key === undefined) return { id: freshId };
  const fingerprint = sha256(canonicalJson(submission));
  const claim = await store.idempotencyClaims.keepFirst(key, { auditId: freshId, fingerprint });
  if (claim.fingerprint !== fingerprint) {
    throw new ConflictError('This idempotency key was already used for a different request.');
  }
  if (claim.auditId === freshId) return { id: freshId };
  return { id: claim.auditId, existing: await store.audits.get(claim.auditId) };
}
