import type { RecordStore } from '../runtime/ports/record-store.js';
import { sha256 } from '../support/hash.js';
import { idPrefixAt } from '../support/ids.js';

const PAGE_SIZE = 100;

/** Sorts by when it expires. The name is hashed, as it may be a secret or someone's address. */
export const expiringKey = (expiresAt: number, name: string): string =>
  `${idPrefixAt(expiresAt)}/${sha256(name)}`;

/** Deletes the records whose `expiringKey` has passed. */
export async function removeExpired(records: RecordStore, collection: string, now: number): Promise<void> {
  for (;;) {
    const page = await records.list(collection, { limit: PAGE_SIZE });
    const expired = page.map(({ key }) => key).filter((key) => key < idPrefixAt(now));
    if (expired.length > 0) await records.delete(collection, expired);
    if (expired.length < PAGE_SIZE) return;
  }
}
