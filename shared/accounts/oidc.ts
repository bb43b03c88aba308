import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from 'jose';
import { roleSchema, secureAddress, type OidcSettings } from '../config/api.js';
import type { Clock } from '../runtime/ports/runtime.js';
import { ForbiddenError, UnavailableError } from '../support/errors.js';
import { discover, PROVIDER_TIMEOUT_MS } from './oidc-discovery.js';
import type { Principal } from './principal.js';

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

/** Entra's `sub` differs for each application, and Okta's between ID and access tokens. `oid` and `uid` do not. */
function personOf({ sub, oid, uid, cid, client_id: clientId }: JWTPayload): string | undefined {
  const isApplication = [oid, cid, clientId].includes(sub);
  return isApplication ? undefined : `oidc:${[oid, uid, sub].find((claim) => typeof claim === 'string')}`;
}

/** Verifies the tokens of one identity provider, and maps its groups to roles. */
export class OidcVerifier {
  private keys: JWTVerifyGetKey | undefined;

  constructor(
    private readonly settings: OidcSettings,
    private readonly clock: Clock,
  ) {}

  /** Whom an access token stands for. */
  async identify(token: string): Promise<Principal | undefined> {
    const claims = await this.verify(token);
    const isOurs = claims && [claims.aud, claims.client_id].flat().includes(this.settings.audience);
    return isOurs ? this.principalOf(claims) : undefined;
  }

  /** Whom an ID token stands for, if it answers the sign-in that had this nonce. */
  async identifySignIn(token: string, nonce: string): Promise<Principal | undefined> {
    const claims = await this.verify(token);
    const isOurs = claims && [claims.aud].flat().includes(this.settings.clientId) && claims.nonce === nonce;
    return isOurs ? this.principalOf(claims) : undefined;
  }

  private principalOf(claims: JWTPayload): Principal | undefined {
    if (claims.sub === undefined) return undefined;
    const { groupsClaim, roles } = this.settings;
    const groups = [claims[groupsClaim]].flat();
    const granted = Object.entries(roles).flatMap(([group, role]) => (groups.includes(group) ? [role] : []));
    const role = roleSchema.options.findLast((option) => granted.includes(option));
    if (role === undefined) throw new ForbiddenError('None of your groups has a role in Evenhand.');
    const name = [claims.name, claims.email, claims.username].find((claim) => typeof claim === 'string');
    return { id: `oidc:${claims.sub}`, name: name ?? claims.sub, role, person: personOf(claims) };
  }

  private async verify(token: string): Promise<JWTPayload | undefined> {
    const findKey: JWTVerifyGetKey = async (header, signed) => {
      this.keys ??= createRemoteJWKSet(await this.keysAddress(), { timeoutDuration: PROVIDER_TIMEOUT_MS });
      return this.keys(header, signed);
    };
    try {
      const { payload } = await jwtVerify(token, findKey, {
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
