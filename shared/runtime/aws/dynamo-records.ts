import { TooLargeError } from '../../support/errors.js';
import { allEnded, required } from '../../support/iterate.js';
import type { ListOptions, RecordStore, StoredRecord } from '../ports/record-store.js';
import { forEachAtOnce } from './batches.js';
import { Partitions } from './partitions.js';
import { decodeContent, encodeContent } from './record-content.js';
import { addressOf, keyAt, MAX_KEY_BYTES, type Address } from './record-keys.js';
import { addressIn, keyOf, type Item, type RecordTable } from './record-table.js';
import type { Spills } from './spills.js';

/** Well inside the limit of 400 KB, and near the size at which S3 becomes the cheaper place. */
const MAX_INLINE_BYTES = 64 * 1024;

/** The record store on one table. Values too large for it go to S3. */
export class DynamoRecords implements RecordStore {
  private readonly partitions: Partitions;

  constructor(
    private readonly table: RecordTable,
    private readonly spills: Spills,
  ) {
    this.partitions = new Partitions(table);
  }

  async get(collection: string, key: string): Promise<StoredRecord | undefined> {
    const address = addressOf(collection, key);
    return this.toRecord(address && (await this.table.get(address)));
  }

  async getMany(collection: string, keys: readonly string[]): Promise<(StoredRecord | undefined)[]> {
    const addresses = keys.map((key) => addressOf(collection, key));
    const items = await this.table.getMany(addresses.filter((address) => address !== undefined));
    const bySortKey = new Map(items.map((item) => [addressIn(item).sk, item]));
    return allEnded(addresses.map((address) => this.toRecord(address && bySortKey.get(address.sk))));
  }

  async put(collection: string, record: StoredRecord): Promise<boolean> {
    const item = await this.toItem(collection, record);
    const written = await this.table.putIfNewer(item);
    if (!written) await this.deleteSpillOf(item);
    else if (written.replaced?.spill?.S !== item.spill?.S) await this.deleteSpillOf(written.replaced);
    return written !== undefined;
  }

  /** A batch cannot tell what it replaced. Any spill that it leaves behind is still in the ledger. */
  async putMany(collection: string, records: readonly StoredRecord[]): Promise<void> {
    // DynamoDB refuses a batch that names a key twice.
    const latest = new Map(records.map((record) => [record.key, record]));
    await this.table.putMany(
      await allEnded([...latest.values()].map((record) => this.toItem(collection, record))),
    );
  }

  delete(collection: string, keys: readonly string[]): Promise<void> {
    const addresses = keys.flatMap((key) => addressOf(collection, key) ?? []);
    return forEachAtOnce(addresses, async (address) => this.deleteSpillOf(await this.table.delete(address)));
  }

  async list(collection: string, options: ListOptions): Promise<StoredRecord[]> {
    const { after, limit } = options;
    const records: StoredRecord[] = [];
    for await (const item of this.partitions.read(collection, options)) {
      const record = keyAt(addressIn(item)) === after ? undefined : await this.toRecord(item);
      if (record && records.push(record) >= limit) break;
    }
    return records;
  }

  async addToSet(collection: string, key: string, member: number): Promise<number> {
    const { NS } = await this.table.add(await this.openForWriting(collection, key), { NS: [String(member)] });
    return required(NS, 'The set').length;
  }

  async increment(collection: string, key: string): Promise<number> {
    return Number((await this.table.add(await this.openForWriting(collection, key), { N: '1' })).N);
  }

  private async openForWriting(collection: string, key: string): Promise<Address> {
    const address = addressOf(collection, key);
    if (!address) throw new TooLargeError(`A stored name can take at most ${MAX_KEY_BYTES} bytes.`);
    await this.partitions.admit(collection, address);
    return address;
  }

  private async toItem(collection: string, { key, value, version }: StoredRecord): Promise<Item> {
    const address = await this.openForWriting(collection, key);
    const head = { ...keyOf(address), version: { N: String(version) } };
    const content = encodeContent(value);
    if (!content.B || content.B.length <= MAX_INLINE_BYTES) return { ...head, content };
    return { ...head, spill: { S: await this.spills.write(address, content.B) } };
  }

  private async toRecord(item: Item | undefined): Promise<StoredRecord | undefined> {
    if (!item) return undefined;
    const address = addressIn(item);
    const head = { key: keyAt(address), version: Number(item.version?.N) };
    if (item.content) return { ...head, value: decodeContent(item.content) };

    const spill = required(item.spill?.S, "A record's content");
    const spilled = await this.spills.read(spill);
    if (spilled) return { ...head, value: decodeContent({ B: spilled }) };
    // The record may have been replaced or deleted since it was read.
    const current = await this.table.get(address);
    if (current?.spill?.S === spill)
      throw new Error(`The stored value ${spill} is missing from the files bucket`);
    return this.toRecord(current);
  }

  private async deleteSpillOf(item: Item | undefined): Promise<void> {
    if (item?.spill?.S !== undefined) await this.spills.delete(item.spill.S);
  }
}
