import { z } from 'zod';
import { addressSchema } from './models.js';

/** From least to most trusted. */
export const roleSchema = z.enum(['submitter', 'officer', 'compliance', 'admin']);
export type Role = z.infer<typeof roleSchema>;

/** Signing keys fetched in the clear could be swapped on the way. */
export const secureAddress = addressSchema.refine(
  (address) => /^(https:|http:\/\/(127\.0\.0\.1|localhost|\[::1\])([:/]|$))/i.test(address),
  'must use https',
);

const secretName = z.string().regex(/^[A-Za-z_]\w*$/, 'give the name of a secret, and not its value');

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
  /** The console's client at the provider. With it, the console offers single sign-on. */
  clientId: z.string().min(1).optional(),
  /** The name of a secret, for a provider that wants one as well as PKCE. */
  clientSecret: secretName.optional(),
  scopes: z.array(z.string().min(1)).default(['openid', 'profile', 'email']),
});
export type OidcSettings = z.infer<typeof oidcSchema>;

const signInSchema = z.strictObject({
  /** Turn it off to leave single sign-on as the only way in for people. */
  passwords: z.boolean().default(true),
  /** Lets anyone who can reach the console make an account, as a submitter. */
  selfRegistration: z.boolean().default(false),
  /** Lets a visitor send a few messages to `chat.model`. */
  guests: z.boolean().default(false),
  sessionHours: z.number().positive().max(720).default(8),
});

export const apiSection = z.strictObject({
  /** For each caller, in each process. A burst may be twice this. */
  requestsPerSecond: z.number().positive().default(500),
  maxUploadMegabytes: z.number().positive().max(5120).default(5120),
  oidc: oidcSchema.optional(),
  signIn: signInSchema.prefault({}),
  /** How many proxies in front add to X-Forwarded-For. Sign-in is throttled by the address before them. */
  trustedProxies: z.int().min(0).max(10).default(0),
});

export const webhooksSection = z.record(
  z.string().regex(/^\w[\w.-]*$/),
  z.strictObject({
    url: addressSchema,
    /** The name of the secret that signs each delivery. */
    secret: secretName,
    /** Events to send whether or not a caller named this webhook. */
    events: z
      .array(z.enum(['audit.ended', 'audit.flagged', 'audit.paused', 'case.signed-off', 'notification']))
      .default([]),
  }),
);
export type WebhooksSection = z.infer<typeof webhooksSection>;
export type WebhookEventType = WebhooksSection[string]['events'][number];
