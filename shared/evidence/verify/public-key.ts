import { createPublicKey, type KeyObject } from 'node:crypto';
import { InputError } from '../../support/errors.js';

export function publicKeyIn(pem: string, source: string): KeyObject {
  try {
    return createPublicKey(pem.replace(/^[ \t]+|\r/gm, ''));
  } catch {
    throw new InputError(`${source} is not a public key in PEM.`);
  }
}
