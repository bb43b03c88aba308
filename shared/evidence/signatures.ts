import { createPublicKey, verify, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import type { Signer } from '../runtime/ports/runtime.js';
import { sha256 } from '../support/hash.js';
import type { Entry, Position, Statement } from './entry.js';

export const SIGNATURE = 'signature';

const signatureFactsSchema = z.object({ at: z.string(), publicKey: z.base64(), signature: z.base64() });

const toDer = (key: KeyObject): Buffer => key.export({ type: 'spki', format: 'der' });

export const fingerprintOf = (key: KeyObject): string => sha256(toDer(key));

/** The prefix keeps a signature on a log from passing for one on anything else. */
const signedText = (head: string, at: string): Buffer => Buffer.from(`evenhand-evidence/1/${head}/${at}`);

/** A statement that signs all before it. It carries its key, as a log can outlive one. */
export async function signatureOn({ head }: Position, at: string, signer: Signer): Promise<Statement> {
  const [pem, signature] = await Promise.all([signer.publicKey(), signer.sign(signedText(head, at))]);
  const publicKey = toDer(createPublicKey(pem)).toString('base64');
  return { type: SIGNATURE, facts: { at, publicKey, signature: Buffer.from(signature).toString('base64') } };
}

export function isSignedBy(key: KeyObject, message: Uint8Array, signature: Uint8Array): boolean {
  try {
    return verify('sha256', message, key, signature);
  } catch {
    return false;
  }
}

/** The fingerprint of the key that made a signature entry, or `undefined` if it does not hold. */
export function signerOf({ facts, previous }: Entry): string | undefined {
  try {
    const { at, publicKey, signature } = signatureFactsSchema.parse(facts);
    const key = createPublicKey({ key: Buffer.from(publicKey, 'base64'), format: 'der', type: 'spki' });
    const holds = isSignedBy(key, signedText(previous, at), Buffer.from(signature, 'base64'));
    return holds ? fingerprintOf(key) : undefined;
  } catch {
    return undefined;
  }
}
