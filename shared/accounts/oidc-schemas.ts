import { z } from 'zod';

/** The browser alone holds these until it comes back, which ties the provider's answer to that browser. */
export const authorizationSchema = z.object({
  url: z.string(),
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
});
export type Authorization = z.infer<typeof authorizationSchema>;

export const grantSchema = z.strictObject({
  code: z.string().min(1).max(4000),
  verifier: z.string().min(43).max(128),
  nonce: z.string().min(1).max(200),
  redirectUri: z.url().max(500),
});
export type Grant = z.infer<typeof grantSchema>;
