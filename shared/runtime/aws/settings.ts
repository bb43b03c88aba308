import { z } from 'zod';
import { DOWNLOADS, SCRATCH } from '../ports/blob-store.js';

/** By default, the most of a table that one task reads. */
export const PIECE_MEGABYTES = 40;

/** The environment that the stack gives each function. */
export const awsSettingsSchema = z.object({
  EVENHAND_DEPLOYMENT: z.string(),
  EVENHAND_TABLE: z.string(),
  EVENHAND_FILES_BUCKET: z.string(),
  EVENHAND_EVIDENCE_BUCKET: z.string(),
  EVENHAND_INTERACTIVE_PLAN_QUEUE: z.string(),
  EVENHAND_INTERACTIVE_TASK_QUEUE: z.string(),
  EVENHAND_BATCH_PLAN_QUEUE: z.string(),
  EVENHAND_BATCH_TASK_QUEUE: z.string(),
  EVENHAND_TOPIC: z.string(),
  EVENHAND_SIGNING_KEY: z.string(),
  EVENHAND_PROVIDER_SECRET: z.string(),
  EVENHAND_PIECE_BYTES: z
    .string()
    .regex(/^[1-9]\d*$/)
    .default(String(PIECE_MEGABYTES * 1e6)),
  /** Only the API is told where this is. */
  EVENHAND_ADMIN_SECRET: z.string().optional(),
  /** Only the API has this, and only behind CloudFront. */
  EVENHAND_EDGE_TOKEN: z.string().optional(),
});
export type AwsSettings = z.infer<typeof awsSettingsSchema>;

/** CloudFront sets both on each request to the API, over any that the viewer sent. */
export const EDGE_HEADERS = { token: 'x-evenhand-edge', viewer: 'x-evenhand-viewer' } as const;

export const METRICS_NAMESPACE = 'Evenhand';

/** The checked configuration, beside the functions' code. */
export const SHIPPED_CONFIG_FILE = 'evenhand.config.json';

/** The largest input that a function will copy to its disk and read within its time and memory. */
export const MAX_FILE_BYTES = 2 ** 30;

/** The end of an invocation, kept for saving replies and answering the queue. */
export const CLOSING_SECONDS = 10;

/** The folders of the files bucket. Roles and lifecycle rules are drawn along them. */
export const FOLDERS = {
  audits: 'audits/',
  batches: 'batches/',
  downloads: DOWNLOADS,
  receipts: 'receipts/',
  records: 'records/',
  scratch: SCRATCH,
  uploads: 'uploads/',
} as const;

/** An object of such a name, directly in a folder under `batches/`, starts an audit. */
export const MANIFEST_NAMES = ['manifest.json', 'manifest.yaml', 'manifest.yml'];
