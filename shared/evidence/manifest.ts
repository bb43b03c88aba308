import { z } from 'zod';
import { periodSchema } from '../support/dates.js';
import { hashSchema, positionSchema } from './entry.js';
import { handoverSchema } from './handover.js';
import { keptFileSchema } from './log.js';

export const MANIFEST = 'manifest.json';
export const MANIFEST_SIGNATURE = 'manifest.sig';
export const PUBLIC_KEY = 'public-key.pem';

/** Signed when an export is made. It fixes where each log ends, so none can be cut short or left out. */
export const manifestSchema = z.strictObject({
  format: z.literal(1),
  evenhand: z.string(),
  exportedAt: z.iso.datetime(),
  /** The SHA-256 of the signing key, as DER. */
  key: hashSchema,
  /** How the key came down from earlier ones, oldest first. It is absent if there were none. */
  handovers: z.array(handoverSchema).optional(),
  redacted: z.boolean(),
  period: periodSchema.optional(),
  /** In which the period's days begin and end, unless that is UTC. */
  timeZone: z.string().optional(),
  logs: z.array(positionSchema.extend({ id: z.string().regex(/^[a-z0-9]+$/), parts: z.int() })),
  /** Audits of the period that have no log to export. */
  leftOut: z.array(z.strictObject({ id: z.string(), cause: z.enum(['not-ended', 'purged']) })),
});

/**
 * What an export holds.
 *
 * @example
 * const { logs }: Manifest = await evenhand.export('evidence', { auditId });
 */
export type Manifest = z.infer<typeof manifestSchema>;

export const signedManifestSchema = z.object({
  /** The text that was signed. */
  manifest: z.string(),
  signature: z.base64(),
  publicKey: z.string(),
});
export type SignedManifest = z.infer<typeof signedManifestSchema>;

export const logPageSchema = z.object({
  /** Whole lines of the log, as gzip. */
  gzip: z.base64(),
  /** The files that those lines name. A redacted page lists none. */
  files: z.array(keptFileSchema),
  /** The last part that this page holds. */
  through: z.int(),
});
export type LogPage = z.infer<typeof logPageSchema>;

export const logPath = (logId: string): string => `${logId}/log.jsonl`;

/** Plain enough for any file system. The log has the full name. */
export const keptFilePath = (logId: string, number: number, name: string): string =>
  `${logId}/files/${number}-${name.replace(/[^\w.-]|\.$/g, '_').slice(-100)}`;
