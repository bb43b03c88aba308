import type { JWTPayload } from 'jose';
import { roleSchema, type OidcSettings, type Role } from '../config/api.js';
import { ForbiddenError } from '../support/errors.js';
import type { Principal } from './principal.js';

export type Claims = JWTPayload & { readonly sub: string };

/** What a token says of its holder. */
export interface Identity extends Omit<Principal, 'role'> {
  /** Absent if none of their groups has one. */
  readonly role?: Role;
  /** Why not, for the holder to read. */
  readonly refusal: string;
  readonly email: string;
  /** In milliseconds. */
  readonly issuedAt?: number;
}

const firstText = (...claims: unknown[]): string | undefined =>
  claims.find((claim) => typeof claim === 'string');

/** Past 200 groups, Entra lists none, and says so. */
export const hasTooManyGroups = (claims: Claims, { groupsClaim }: OidcSettings): boolean =>
  groupsClaim in Object(claims._claim_names) || (groupsClaim === 'groups' && claims.hasgroups === true);

/** Entra's `sub` differs for each application, and Okta's between ID and access tokens. `oid` and `uid` do not. */
function personOf({ sub, oid, uid, cid, client_id: clientId }: Claims): string | undefined {
  const isApplication = [oid, cid, clientId].includes(sub);
  return isApplication ? undefined : `oidc:${firstText(oid, uid) ?? sub}`;
}

export function identityIn(claims: Claims, settings: OidcSettings): Identity {
  const { groupsClaim, roles } = settings;
  if (hasTooManyGroups(claims, settings)) {
    throw new ForbiddenError(
      'You are in too many groups for the identity provider to list. An admin must have it send only the groups ' +
        'assigned to this application, or use application roles, with "groupsClaim: roles".',
    );
  }
  const groups = [claims[groupsClaim]].flat();
  const granted = Object.entries(roles).flatMap(([group, role]) => (groups.includes(group) ? [role] : []));
  const login = firstText(claims.email, claims.username, claims.preferred_username, claims.upn) ?? claims.sub;
  return {
    id: `oidc:${claims.sub}`,
    name: firstText(claims.name) ?? login,
    person: personOf(claims),
    role: roleSchema.options.findLast((option) => granted.includes(option)),
    refusal: `None of your groups has a role in Evenhand.${groupsClaim in claims ? '' : ` The identity provider sent no "${groupsClaim}" claim.`}`,
    email: login.toLowerCase(),
    issuedAt: claims.iat && claims.iat * 1000,
  };
}
