import { z } from 'zod';
import { roleSchema, type Role } from '../config/api.js';
import type { Audit } from '../engine/audit.js';

/** Whoever is asking. */
export const principalSchema = z.object({
  /** Stable, and prefixed by how it was proved: `key:`, `user:`, `oidc:` or `local:`. */
  id: z.string(),
  name: z.string(),
  role: roleSchema,
});
export type Principal = z.infer<typeof principalSchema>;

const RANKS = roleSchema.options;

export const hasRole = ({ role }: Principal, least: Role): boolean =>
  RANKS.indexOf(role) >= RANKS.indexOf(least);

/** Someone at the command line of the machine itself, who could edit its configuration anyway. */
export const isLocal = ({ id }: Principal): boolean => /^local(:|$)/.test(id);

/** Officers work on everyone's applications, but a conversation's audits are as private as the conversation. */
export function mayRead(principal: Principal, audit: Audit): boolean {
  if (audit.owner === principal.id) return true;
  return hasRole(principal, 'conversation' in audit.tags ? 'compliance' : 'officer');
}

export const mayStop = (principal: Principal, { owner }: Pick<Audit, 'owner'>): boolean =>
  owner === principal.id || hasRole(principal, 'compliance');
