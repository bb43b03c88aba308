import { createPublicKey, type KeyObject } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../support/errors.js';
import { trustedThrough } from '../handover.js';
import { MANIFEST, MANIFEST_SIGNATURE, manifestSchema, PUBLIC_KEY, type Manifest } from '../manifest.js';
import { fingerprintOf, isSignedBy } from '../signatures.js';

export interface Problem {
  /** From the export's folder. */
  readonly file: string;
  readonly problem: string;
}

export const SIGNED_FILES = [MANIFEST, MANIFEST_SIGNATURE, PUBLIC_KEY];

const LINE_ENDS_CHANGED =
  'was changed: it has Windows line ends, as after a checkout by Git or a transfer as text. Copy the export byte for byte';

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The manifest, if it was signed by the key beside it, and that is one of the trusted keys where any are given. */
export async function checkManifest(
  folder: string,
  trusted: readonly KeyObject[],
): Promise<Manifest | Problem> {
  const read = (name: string): Promise<Buffer> => readFile(join(folder, name));
  const [text, signature, pem] = await Promise.all([
    read(MANIFEST),
    read(MANIFEST_SIGNATURE),
    read(PUBLIC_KEY),
  ]);
  const key = attempt(() => createPublicKey(pem));
  if (!key || !pem.equals(Buffer.from(key.export({ type: 'spki', format: 'pem' })))) {
    return { file: PUBLIC_KEY, problem: pem.includes('\r\n') ? LINE_ENDS_CHANGED : 'was changed' };
  }
  const fingerprint = fingerprintOf(key);
  const json = attempt((): unknown => JSON.parse(text.toString()));
  const manifest = manifestSchema.safeParse(json).data;
  if (manifest && manifest.key !== fingerprint) {
    return { file: PUBLIC_KEY, problem: `is not the key that ${MANIFEST} names: one of them was changed` };
  }
  if (!isSignedBy(key, text, signature)) {
    return { file: MANIFEST, problem: `does not match ${MANIFEST_SIGNATURE}: one of them was changed` };
  }
  if (
    trusted.length > 0 &&
    !attempt(() => trustedThrough(trusted, manifest?.handovers ?? []))?.has(fingerprint)
  ) {
    return { file: MANIFEST, problem: `was signed with another key than the one given, ${fingerprint}` };
  }
  if (manifest) return manifest;
  const later = z.object({ format: z.int().min(2) }).safeParse(json).data;
  if (later) throw new InputError(`This export is in format ${later.format}. Upgrade Evenhand to verify it.`);
  return { file: MANIFEST, problem: 'is not a manifest' };
}
