import { z } from 'zod';
import { laneSchema } from '../runtime/ports/queue.js';
import { verdictSchema } from './verdict.js';

export const statusSchema = z.enum(['queued', 'running', 'paused', 'done', 'cancelled']);

export const auditLimitsSchema = z.strictObject({
  /** Counts every attempt that is sent, retries included. */
  maxCalls: z.int().positive().optional(),
  concurrency: z.int().positive().max(1024).optional(),
});
export type AuditLimits = z.infer<typeof auditLimitsSchema>;

const MAX_METADATA_LENGTH = 4000;

export const metadataSchema = z
  .record(z.string(), z.unknown())
  .refine(
    (metadata) => JSON.stringify(metadata).length <= MAX_METADATA_LENGTH,
    `must be at most ${MAX_METADATA_LENGTH} characters as JSON`,
  )
  .describe("The caller's own keys, which lists and webhooks give back. No model sees them");
export type Metadata = Readonly<z.infer<typeof metadataSchema>>;

export const auditErrorSchema = z.object({ cause: z.enum(['input', 'internal']), message: z.string() });
export type AuditError = z.infer<typeof auditErrorSchema>;

/** The part of an audit that changes as it runs. Each change is a compare-and-swap. */
export const auditSchema = z.object({
  format: z.literal(1),
  id: z.string(),
  kind: z.string(),
  /** What was audited, in the user's words: as a rule, a file's name. */
  label: z.string(),
  owner: z.string(),
  models: z.array(z.string()),
  /** For whoever listens to the engine, such as the webhook to call. The engine never reads them. */
  tags: z.record(z.string(), z.string()),
  metadata: metadataSchema.optional(),
  createdAt: z.iso.datetime(),
  endedAt: z.iso.datetime().optional(),
  seed: z.string(),
  limits: auditLimitsSchema,
  lane: laneSchema,
  status: statusSchema,
  /** An uploaded file that has yet to be read. */
  unread: z.object({ options: z.unknown(), blobKey: z.string(), name: z.string() }).optional(),
  /** The blob that its input was uploaded to, which goes when the audit does. */
  uploadKey: z.string().optional(),
  /** Its idempotency claim, which also goes, so that the key can never bring back a purged id. */
  claimKey: z.string().optional(),
  itemCount: z.int(),
  /** The round under way, numbered from 1. */
  round: z.object({ number: z.int(), size: z.int(), state: z.unknown() }).optional(),
  pauseReason: z.string().optional(),
  verdict: verdictSchema.optional(),
  error: auditErrorSchema.optional(),
});
export type Audit = z.infer<typeof auditSchema>;

/** A monitor's or a trial's run is tagged with its purpose. Neither that nor a test run is about real applicants. */
export const isForReal = ({ tags }: Pick<Audit, 'tags'>): boolean =>
  tags.purpose === undefined && tags.test === undefined;

export const hasEnded = ({ status }: Audit): boolean => status === 'done' || status === 'cancelled';

export const isMoving = ({ status }: Audit): boolean => status === 'queued' || status === 'running';
