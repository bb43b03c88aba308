import { createHash } from 'node:crypto';
import { z } from 'zod';
import { secureAddress, type OidcSettings } from '../config/api.js';
import { send } from '../models/transport.js';
import type { Secrets } from '../runtime/ports/runtime.js';
import { UnavailableError } from '../support/errors.js';
import { newToken } from '../support/tokens.js';
import { discover, PROVIDER_TIMEOUT_MS } from './oidc-discovery.js';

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

const endpointsSchema = z.object({ authorization_endpoint: secureAddress, token_endpoint: secureAddress });

/** The authorization code flow with PKCE. The server redeems the code, so the page calls no other origin. */
export class SingleSignOn {
  private endpoints: z.infer<typeof endpointsSchema> | undefined;

  constructor(
    private readonly settings: OidcSettings & { readonly clientId: string },
    private readonly secrets: Secrets,
  ) {}

  /** The provider refuses a `redirectUri` that was not registered with it. */
  async begin(redirectUri: string): Promise<Authorization> {
    const [state, nonce, verifier] = [newToken(), newToken(), newToken()];
    const url = new URL((await this.findEndpoints()).authorization_endpoint);
    const query = {
      response_type: 'code',
      client_id: this.settings.clientId,
      redirect_uri: redirectUri,
      scope: this.settings.scopes.join(' '),
      state,
      nonce,
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
    };
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return { url: url.href, state, nonce, verifier };
  }

  /** The ID token, or `undefined` if the provider refuses the code. */
  async redeem({ code, verifier, redirectUri }: Grant): Promise<string | undefined> {
    const form = new URLSearchParams({
      grant_type: 'authorization_code',
      client_id: this.settings.clientId,
      redirect_uri: redirectUri,
      code,
      code_verifier: verifier,
    });
    const headers = { 'content-type': 'application/x-www-form-urlencoded', ...(await this.credentials()) };
    const url = (await this.findEndpoints()).token_endpoint;
    try {
      const reply = await send({ url, headers, body: form.toString(), timeoutMs: PROVIDER_TIMEOUT_MS });
      if (reply.status === 400) return undefined;
      return z.object({ id_token: z.string() }).parse(JSON.parse(reply.body)).id_token;
    } catch (error) {
      throw new UnavailableError('The identity provider gave no ID token. Check the client settings.', {
        cause: error,
      });
    }
  }

  private async credentials(): Promise<Record<string, string>> {
    const { clientId, clientSecret } = this.settings;
    if (clientSecret === undefined) return {};
    const secret = await this.secrets.get(clientSecret);
    if (secret === undefined) throw new UnavailableError('The secret for single sign-on is not set.');
    const pair = `${encodeURIComponent(clientId)}:${encodeURIComponent(secret)}`;
    return { authorization: `Basic ${Buffer.from(pair).toString('base64')}` };
  }

  private async findEndpoints(): Promise<z.infer<typeof endpointsSchema>> {
    return (this.endpoints ??= await discover(this.settings.issuer, endpointsSchema));
  }
}
