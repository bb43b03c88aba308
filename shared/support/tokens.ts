import { randomBytes, timingSafeEqual } from 'node:crypto';
import { sha256 } from './hash.js';

/** 256 random bits. No one can guess them, so a fast hash is enough to store them. */
export const newToken = (): string => randomBytes(32).toString('hex');

export const matchesHash = (token: string, hash: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(token)), Buffer.from(hash));
