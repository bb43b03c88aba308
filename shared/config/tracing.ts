import { z } from 'zod';
import { addressSchema } from './models.js';

export const tracingSection = z.strictObject({
  /** An OTLP/HTTP traces address, such as Phoenix's `/v1/traces`. Nothing is traced without one. */
  endpoint: addressSchema.optional(),
  /** The name of a secret to send as a bearer token. */
  apiKeySecret: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'give the name of a secret, and not its value')
    .optional(),
  project: z.string().min(1).default('evenhand'),
  /** Sends requests and replies too, and so applicants' data. */
  includeContent: z.boolean().default(false),
});
export type TracingSettings = z.infer<typeof tracingSection>;
