import { createPublicKey } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { Collection } from '../runtime/ports/collection.js';
import { ConflictError, LostError } from '../support/errors.js';
import { entrySchema } from './entry.js';
import { appendEvents } from './events.js';
import { CHANGE_LOG, PURGE_LOG, type Act, type Evidence } from './evidence.js';
import { formerKeyOf, handoverSchema, handoverText, type Handover } from './handover.js';
import { fingerprintOf } from './signatures.js';

/** Keyed by time. */
export const handoversIn = ({ runtime }: Evidence): Collection<Handover> =>
  new Collection(runtime.records, 'key-handovers', handoverSchema);

/** Every signature carries its public key, so that outlives the private one. */
async function keyOfLatestSignature(evidence: Evidence): Promise<string> {
  const keyIn = async (id: string): Promise<string | undefined> => {
    const log = evidence.log(id);
    const part = await log.lastPart();
    const lastLine =
      part &&
      gunzipSync(await log.readPart(part))
        .toString()
        .trimEnd()
        .split('\n')
        .at(-1);
    return lastLine && z.base64().parse(entrySchema.parse(JSON.parse(lastLine)).facts.publicKey);
  };
  // A rotation is logged under its new key, which may have signed nothing else.
  const hasRotated = (await handoversIn(evidence).list({ limit: 1 })).length > 0;
  for await (const { key: id } of hasRotated ? [] : evidence.custody.scan({ descending: true })) {
    const key = await keyIn(id);
    if (key !== undefined) return key;
  }
  const key = (await keyIn(PURGE_LOG)) ?? (await keyIn(CHANGE_LOG));
  if (key === undefined)
    throw new LostError('The store names no signed log. Restore the data folder from a backup.');
  return key;
}

/** Replaces the signing key. Exports name the old one from then on, so what it signed still verifies. */
export async function rotateKey(
  evidence: Evidence,
  { reason, ...actor }: Act,
  isLost: boolean,
): Promise<{ from: string; to: string }> {
  const { signer, clock } = evidence.runtime;
  if (!signer.replaceKey)
    throw new ConflictError('This deployment signs with a key that its platform holds.');
  const current = await signer.publicKey().catch((error: unknown) => {
    if (isLost && error instanceof LostError) return undefined;
    throw error;
  });
  if (isLost && current !== undefined)
    throw new ConflictError('The signing key is not lost. Leave out --lost.');
  const from =
    current === undefined
      ? await keyOfLatestSignature(evidence)
      : createPublicKey(current).export({ type: 'spki', format: 'der' }).toString('base64');

  const at = new Date(clock.now()).toISOString();
  const keys = { from: fingerprintOf(formerKeyOf({ from })), to: '' };
  await signer.replaceKey(async (next) => {
    const to = (keys.to = fingerprintOf(createPublicKey(next)));
    const signature = isLost
      ? undefined
      : Buffer.from(await signer.sign(handoverText({ to, at }))).toString('base64');
    await handoversIn(evidence).insert(`${at}/${to}`, { at, from, to, signature });
  });
  const facts = { ...actor, ...keys, wasLost: isLost };
  await appendEvents(evidence.log(PURGE_LOG), [
    { id: `key/${keys.to}`, type: 'key-rotation', at, facts, content: { reason } },
  ]);
  return keys;
}
