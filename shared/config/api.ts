import { z } from 'zod';
import { addressSchema } from './models.js';

/** From least to most trusted. */
export const roleSchema = z.enum(['submitter', 'officer', 'compliance', 'admin']);
export type Role = z.infer<typeof roleSchema>;

/** Signing keys fetched in the clear could be swapped on the way. */
const secureAddress = addressSchema.refine(
  (address) => /^(https:|http:\/\/(127\.0\.0\.1|localhost|\[::1\])([:/]|$))/i.test(address),
  'must use https',
);

const oidcSchema = z.strictObject({
  issuer: secureAddress,
  /** The token's `aud`, or for a Cognito access token its `client_id`. */
  audience: z.string().min(1),
  /** Found by discovery when absent. */
  jwksUri: secureAddress.optional(),
  /** The claim that lists the user's groups, such as `cognito:groups`. */
  groupsClaim: z.string().default('groups'),
  /** The role that each group gives. A user in none of them is refused. */
  roles: z.record(z.string(), roleSchema),
});
export type OidcSettings = z.infer<typeof oidcSchema>;

export const apiSection = z.strictObject({
  /** For each caller, in each process. A burst may be twice this. */
  requestsPerSecond: z.number().positive().default(500),
  maxUploadMegabytes: z.number().positive().max(5000).default(1024),
  oidc: oidcSchema.optional(),
});

export const webhooksSection = z.record(
  z.string().regex(/^\w[\w.-]*$/),
  z.strictObject({
    url: addressSchema,
    /** The name of the secret that signs each delivery. */
    secret: z.string().regex(/^[A-Za-z_]\w*$/, 'give the name of a secret, and not its value'),
    /** Events to send whether or not a caller named this webhook. */
    events: z.array(z.enum(['audit.ended', 'audit.flagged', 'audit.paused', 'notification'])).default([]),
  }),
);
export type WebhooksSection = z.infer<typeof webhooksSection>;
export type WebhookEventType = WebhooksSection[string]['events'][number];
