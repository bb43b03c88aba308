import { idPrefixAt, newId } from '../../support/ids.js';
import { required } from '../../support/iterate.js';
import type { BlobStore } from '../ports/blob-store.js';
import type { Clock } from '../ports/runtime.js';
import type { Address } from './record-keys.js';
import { addressIn, keyOf, type RecordTable } from './record-table.js';
import { FOLDERS } from './settings.js';

/** No collection's partition has this name, as theirs end in a shard number. */
const LEDGER = 'spills';
const LEDGER_PAGE = 100;
/** No function runs this long, so by then a spill's record has been written or never will be. */
const SETTLED_AFTER_MS = 60 * 60_000;

/**
 * Values too large for an item. Each is entered in a ledger before it is written, and struck out only after
 * it is deleted, so no crash can leave one that nothing knows of.
 */
export class Spills {
  constructor(
    private readonly table: RecordTable,
    private readonly blobs: BlobStore,
    private readonly clock: Clock,
  ) {}

  /** Resolves to the spill's id. Ids are never reused, so a write that loses its race harms no other. */
  async write(owner: Address, content: Uint8Array): Promise<string> {
    const id = newId(this.clock.now());
    await this.table.putMany([{ ...keyOf({ pk: LEDGER, sk: id }), owner: { M: keyOf(owner) } }]);
    await this.blobs.put(FOLDERS.records + id, content);
    return id;
  }

  read(id: string): Promise<Uint8Array | undefined> {
    return this.blobs.get(FOLDERS.records + id);
  }

  async delete(id: string): Promise<void> {
    await this.blobs.delete(FOLDERS.records + id);
    await this.table.delete({ pk: LEDGER, sk: id });
  }

  /** Deletes each spill that its record no longer points to, and resolves to how many there were. */
  async deleteOrphans(): Promise<number> {
    const settled = { pk: LEDGER, from: idPrefixAt(0), to: idPrefixAt(this.clock.now() - SETTLED_AFTER_MS) };
    let deleted = 0;
    for await (const entry of this.table.query(settled, LEDGER_PAGE)) {
      const id = addressIn(entry).sk;
      const owner = await this.table.get(addressIn(required(entry.owner?.M, "A spill's owner")));
      if (owner?.spill?.S === id) continue;
      await this.delete(id);
      deleted++;
    }
    return deleted;
  }
}
