import { z } from 'zod';
import { roleSchema } from '../config/api.js';
import type { Principal } from './principal.js';

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email('is not an email address'));
export const personNameSchema = z.string().trim().min(1, 'must not be blank').max(100);

export const userSchema = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  role: roleSchema,
  status: z.enum(['invited', 'active', 'disabled']),
  createdAt: z.iso.datetime(),
  createdBy: z.string(),
  singleSignOn: z
    .literal(true)
    .optional()
    .describe('They have no password, and their groups give their role'),
});
export type User = z.infer<typeof userSchema>;

export const invitationSchema = z.object({
  user: userSchema,
  token: z.string().describe("Shown this once. The person opens the console's /join#<token>"),
  expiresAt: z.iso.datetime(),
});
export type Invitation = z.infer<typeof invitationSchema>;

/** Who issued a key or a link, and in which of their terms. */
export const issuerSchema = z.object({ person: z.string(), term: z.int() });
export type Issuer = z.infer<typeof issuerSchema>;

export const storedUserSchema = userSchema.omit({ status: true }).extend({
  format: z.literal(1),
  disabled: z.boolean(),
  passwordHash: z.string().optional(),
  invitation: z
    .object({ hash: z.string(), expiresAt: z.number(), issuer: issuerSchema.optional() })
    .optional(),
  /** The hash of the last link that was used, so that it can say so. */
  usedInvitation: z.string().optional(),
  /** A session lasts only while this stays the same. */
  generation: z.int(),
  /** Rises when the account is disabled or enabled. What they issued in an earlier term is dead for good. */
  term: z.int().default(0),
  /** When the identity provider issued the token that gave this role. */
  roleAsOf: z.number().optional(),
});
export type StoredUser = z.infer<typeof storedUserSchema>;

export function shown(user: StoredUser): User {
  const enabled = user.passwordHash === undefined && !user.singleSignOn ? 'invited' : 'active';
  return userSchema.parse({ ...user, status: user.disabled ? 'disabled' : enabled });
}

export const principalOf = ({ id, name, role }: StoredUser): Principal => ({
  id: `user:${id}`,
  name,
  role,
  person: `user:${id}`,
});
