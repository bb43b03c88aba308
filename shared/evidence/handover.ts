import { createPublicKey, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import { hashSchema } from './entry.js';
import { fingerprintOf, isSignedBy } from './signatures.js';

/** One signing key gives way to the next. */
export const handoverSchema = z.strictObject({
  at: z.iso.datetime(),
  /** The old public key, as DER. */
  from: z.base64(),
  /** The fingerprint of the new one. */
  to: hashSchema,
  /** By the old key. There is none if that was lost. */
  signature: z.base64().optional(),
});
export type Handover = z.infer<typeof handoverSchema>;

export const handoverText = ({ to, at }: Pick<Handover, 'to' | 'at'>): Buffer =>
  Buffer.from(`evenhand-handover/1/${to}/${at}`);

export const formerKeyOf = ({ from }: Pick<Handover, 'from'>): KeyObject =>
  createPublicKey({ key: Buffer.from(from, 'base64'), format: 'der', type: 'spki' });

/** The fingerprints of the trusted keys, and of each that one of them signed over to. Handovers come oldest first. */
export function trustedThrough(trusted: readonly KeyObject[], handovers: readonly Handover[]): Set<string> {
  const fingerprints = new Set(trusted.map(fingerprintOf));
  for (const handover of handovers) {
    const [former, signature] = [formerKeyOf(handover), Buffer.from(handover.signature ?? '', 'base64')];
    if (fingerprints.has(fingerprintOf(former)) && isSignedBy(former, handoverText(handover), signature))
      fingerprints.add(handover.to);
  }
  return fingerprints;
}
