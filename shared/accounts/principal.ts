import { z } from 'zod';
import { roleSchema, type Role } from '../config/api.js';
import type { Audit } from '../engine/audit.js';

/** Whoever is asking. */
export const principalSchema = z.object({
  /** Stable, and prefixed by how it was proved: `key:`, `user:`, `oidc:` or `local:`. */
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  /**
   * The one person behind it: who signed in, or who made the key, through any chain of keys. A key that no person
   * made stands for itself. Absent for the machine's shared account, the bootstrap key and an application's token.
   */
  person: z.string().optional(),
});
export type Principal = z.infer<typeof principalSchema>;

const RANKS = roleSchema.options;

export const hasRole = ({ role }: Principal, least: Role): boolean =>
  RANKS.indexOf(role) >= RANKS.indexOf(least);

export const lesserRole = (a: Role, b: Role): Role => (RANKS.indexOf(a) < RANKS.indexOf(b) ? a : b);

/** Someone at the command line of the machine itself, who could edit its configuration anyway. */
export const isLocal = ({ id }: Pick<Principal, 'id'>): boolean => /^local(:|$)/.test(id);

/** A person who is there themselves, as opposed to a program that may act for any of its users. */
export const isSignedIn = ({ id, person }: Principal): boolean =>
  person !== undefined && !id.startsWith('key:');

/** Officers work on everyone's applications, but a conversation's audits are as private as the conversation. */
export function mayRead(principal: Principal, audit: Audit): boolean {
  if (audit.owner === principal.id) return true;
  return hasRole(principal, 'conversation' in audit.tags ? 'compliance' : 'officer');
}

/** For what is made of audits that `mayRead` allows, such as an exam. */
export const mayReadOwned = (principal: Principal, { owner }: Pick<Audit, 'owner'>): boolean =>
  owner === principal.id || hasRole(principal, 'officer');

export const mayStop = (principal: Principal, { owner }: Pick<Audit, 'owner'>): boolean =>
  owner === principal.id || hasRole(principal, 'compliance');
