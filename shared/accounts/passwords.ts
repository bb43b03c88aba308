import { z } from 'zod';

const COST = 12;
/** bcrypt ignores whatever follows. */
const MAX_BYTES = 72;

/** Well formed, and matched by nothing. Checking against it takes as long as checking a real hash. */
const DECOY = `$2b$${COST}$${'.'.repeat(53)}`;

/** Keyboards differ in how they compose an accented letter. */
const normalized = (password: string): string => password.normalize('NFKC');

const fits = (password: string): boolean => Buffer.byteLength(normalized(password)) <= MAX_BYTES;

export const newPasswordSchema = z
  .string()
  .min(12, 'must have at least 12 characters')
  .refine(fits, `must be at most ${MAX_BYTES} bytes long`)
  .refine((password) => new Set(password).size >= 5, 'must have at least 5 different characters');

export async function hashPassword(password: string): Promise<string> {
  return (await import('bcryptjs')).hash(normalized(password), COST);
}

export async function matchesPassword(password: string, hash = DECOY): Promise<boolean> {
  return (await (await import('bcryptjs')).compare(normalized(password), hash)) && fits(password);
}
