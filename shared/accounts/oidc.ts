import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { secureAddress, type OidcSettings } from '../config/api.js';
import type { Clock } from '../runtime/ports/runtime.js';
import { UnavailableError } from '../support/errors.js';
import { hasTooManyGroups, identityIn, type Claims, type Identity } from './oidc-claims.js';
import { discover, PROVIDER_TIMEOUT_MS } from './oidc-discovery.js';
import type { Redeemed } from './single-sign-on.js';

/** Asymmetric only: with a shared-secret algorithm, the public key itself would sign. */
const ALGORITHMS = ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512', 'ES256', 'ES384', 'EdDSA'];
const CLOCK_SKEW_SECONDS = 30;

/** The errors that are the token's fault. Any other is the provider's. */
const BAD_TOKEN = [
  errors.JWTClaimValidationFailed,
  errors.JWTExpired,
  errors.JWTInvalid,
  errors.JWSInvalid,
  errors.JWSSignatureVerificationFailed,
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
  errors.JOSEAlgNotAllowed,
  errors.JOSENotSupported,
];

/** Verifies the tokens of one identity provider. */
export class OidcVerifier {
  private keys: JWTVerifyGetKey | undefined;

  constructor(
    private readonly settings: OidcSettings,
    private readonly clock: Clock,
  ) {}

  /** Whom an access token stands for. */
  async identify(token: string): Promise<Identity | undefined> {
    const claims = await this.verify(token);
    const isOurs = claims && [claims.aud, claims.client_id].flat().includes(this.settings.audience);
    return isOurs ? identityIn(claims, this.settings) : undefined;
  }

  /** Whom an ID token stands for, if it answers the sign-in that had this nonce. */
  async identifySignIn({ idToken, userInfo }: Redeemed, nonce: string): Promise<Identity | undefined> {
    const claims = await this.verify(idToken);
    if (!claims || ![claims.aud].flat().includes(this.settings.clientId) || claims.nonce !== nonce)
      return undefined;
    // Okta leaves groups out of an ID token that comes with an access token.
    const isThin = !(this.settings.groupsClaim in claims) && !hasTooManyGroups(claims, this.settings);
    return identityIn(isThin ? { ...(await userInfo(claims.sub)), ...claims } : claims, this.settings);
  }

  private async verify(token: string): Promise<Claims | undefined> {
    const findKey: JWTVerifyGetKey = async (header, signed) => {
      this.keys ??= createRemoteJWKSet(await this.keysAddress(), { timeoutDuration: PROVIDER_TIMEOUT_MS });
      return this.keys(header, signed);
    };
    try {
      const { payload } = await jwtVerify<{ sub: string }>(token, findKey, {
        issuer: this.settings.issuer,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp', 'sub'],
        clockTolerance: CLOCK_SKEW_SECONDS,
        currentDate: new Date(this.clock.now()),
      });
      return payload;
    } catch (error) {
      if (BAD_TOKEN.some((kind) => error instanceof kind)) return undefined;
      if (error instanceof UnavailableError) throw error;
      throw new UnavailableError("The identity provider's keys could not be fetched.", { cause: error });
    }
  }

  private async keysAddress(): Promise<URL> {
    const { issuer, audience, jwksUri } = this.settings;
    if (jwksUri !== undefined) return new URL(jwksUri);
    return new URL(secureAddress.parse((await discover(issuer, audience)).serverMetadata().jwks_uri));
  }
}
