import * as client from 'openid-client';
import type { OidcSettings } from '../config/api.js';
import type { Secrets } from '../runtime/ports/runtime.js';
import { messageOf, UnauthorizedError, UnavailableError } from '../support/errors.js';
import { discover } from './oidc-discovery.js';
import type { Authorization, Grant } from './oidc-schemas.js';

const MAX_REASON_LENGTH = 300;
const BAD_CLAIMS = ['OAUTH_JWT_CLAIM_COMPARISON_FAILED', 'OAUTH_JWT_TIMESTAMP_CHECK_FAILED'];

/** The library's own also escapes `-`, `_` and `.`, which a provider that does not decode them takes for another secret. */
const basic =
  (secret: string): client.ClientAuth =>
  (_server, { client_id: id }, _body, headers) => {
    headers.set('authorization', `Basic ${btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`)}`);
  };

/** In the provider's own words, since they alone say which setting is wrong. */
async function failureOf(cause: unknown): Promise<Error> {
  const answer: unknown =
    cause instanceof client.WWWAuthenticateChallengeError
      ? await cause.response.json().catch(() => cause.cause[0]?.parameters)
      : cause;
  const { error, error_description: description } = (answer ?? {}) as Partial<client.ResponseBodyError>;
  const fault = cause instanceof client.ClientError && cause.cause instanceof Error ? cause.cause : cause;
  const reason = ([error, description].filter(Boolean).join(': ') || messageOf(fault)).slice(
    0,
    MAX_REASON_LENGTH,
  );
  const isBadToken = cause instanceof client.ClientError && BAD_CLAIMS.includes(cause.code ?? '');
  return error === 'invalid_grant' || isBadToken
    ? new UnauthorizedError(`The identity provider did not confirm this sign-in (${reason}). Try again.`)
    : new UnavailableError(`The identity provider gave no ID token (${reason}). Check the client settings.`, {
        cause,
      });
}

async function userInfo(
  provider: client.Configuration,
  accessToken: string,
  subject: string,
): Promise<object> {
  if (provider.serverMetadata().userinfo_endpoint === undefined) return {};
  return client.fetchUserInfo(provider, accessToken, subject).catch((cause: unknown) => {
    throw new UnavailableError(`The identity provider did not give your groups (${messageOf(cause)}).`, {
      cause,
    });
  });
}

export interface Redeemed {
  readonly idToken: string;
  /** The claims that the provider gives only when it is asked, if it has any. */
  readonly userInfo: (subject: string) => Promise<object>;
}

/** The authorization code flow with PKCE. The server redeems the code, so the page calls no other origin. */
export class SingleSignOn {
  private discovered: client.Configuration | undefined;

  constructor(
    private readonly settings: OidcSettings & { readonly clientId: string },
    private readonly secrets: Secrets,
  ) {}

  /** The provider refuses a `redirectUri` that was not registered with it. */
  async begin(redirectUri: string): Promise<Authorization> {
    const [state, nonce, verifier] = [
      client.randomState(),
      client.randomNonce(),
      client.randomPKCECodeVerifier(),
    ];
    this.discovered ??= await discover(this.settings.issuer, this.settings.clientId);
    const url = client.buildAuthorizationUrl(this.discovered, {
      redirect_uri: redirectUri,
      scope: this.settings.scopes.join(' '),
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, state, nonce, verifier };
  }

  /** The browser has checked the provider's redirect, and hands over only its code. */
  async redeem({ code, verifier, redirectUri }: Grant): Promise<Redeemed> {
    // Not kept, so that a new secret takes effect.
    const provider = await discover(
      this.settings.issuer,
      this.settings.clientId,
      await this.authentication(),
    );
    const form = { code, code_verifier: verifier, redirect_uri: redirectUri };
    try {
      const tokens = await client.genericGrantRequest(provider, 'authorization_code', form);
      if (tokens.id_token === undefined) throw new Error('the scopes must include openid');
      return {
        idToken: tokens.id_token,
        userInfo: (subject) => userInfo(provider, tokens.access_token, subject),
      };
    } catch (error) {
      throw await failureOf(error);
    }
  }

  /** Okta refuses a `client_id` in the body beside Basic credentials, so each way sends only one of them. */
  private async authentication(): Promise<client.ClientAuth> {
    if (this.settings.clientSecret === undefined) return client.None();
    const secret = await this.secrets.get(this.settings.clientSecret);
    if (secret === undefined) throw new UnavailableError('The secret for single sign-on is not set.');
    return basic(secret);
  }
}
