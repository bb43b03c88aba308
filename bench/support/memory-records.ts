import type { ListOptions, RecordStore, StoredRecord } from '../../shared/runtime/ports/record-store.js';

/** The first place in `sorted` whose key is not below `key`. */
function lowerBound(sorted: readonly StoredRecord[], key: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.key ?? '') < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A store with no disk behind it, for simulations that make millions of calls. */
export class MemoryRecords implements RecordStore {
  private readonly collections = new Map<string, StoredRecord[]>();

  get(collection: string, key: string): Promise<StoredRecord | undefined> {
    return Promise.resolve(this.read(collection, key));
  }

  getMany(collection: string, keys: readonly string[]): Promise<(StoredRecord | undefined)[]> {
    return Promise.resolve(keys.map((key) => this.read(collection, key)));
  }

  put(collection: string, record: StoredRecord): Promise<boolean> {
    const isNewer = record.version > (this.read(collection, record.key)?.version ?? 0);
    if (isNewer) this.write(collection, record);
    return Promise.resolve(isNewer);
  }

  putMany(collection: string, records: readonly StoredRecord[]): Promise<void> {
    for (const record of records) this.write(collection, record);
    return Promise.resolve();
  }

  delete(collection: string, keys: readonly string[]): Promise<void> {
    const kept = this.sorted(collection).filter(({ key }) => !keys.includes(key));
    this.collections.set(collection, kept);
    return Promise.resolve();
  }

  list(collection: string, { prefix = '', after, descending, limit }: ListOptions): Promise<StoredRecord[]> {
    const sorted = this.sorted(collection);
    let [from, to] = [lowerBound(sorted, prefix), lowerBound(sorted, `${prefix}\uFFFF`)];
    if (after !== undefined && descending) to = Math.min(to, lowerBound(sorted, after));
    if (after !== undefined && !descending) from = Math.max(from, lowerBound(sorted, `${after}\0`));
    const page = descending
      ? sorted.slice(Math.max(from, to - limit), to).reverse()
      : sorted.slice(from, Math.min(to, from + limit));
    return Promise.resolve(page);
  }

  addToSet(collection: string, key: string, member: number): Promise<number> {
    const members = (this.read(collection, key)?.value ?? []) as number[];
    const value = members.includes(member) ? members : [...members, member];
    this.write(collection, { key, value, version: 1 });
    return Promise.resolve(value.length);
  }

  increment(collection: string, key: string): Promise<number> {
    const value = Number(this.read(collection, key)?.value ?? 0) + 1;
    this.write(collection, { key, value, version: 1 });
    return Promise.resolve(value);
  }

  private sorted(collection: string): StoredRecord[] {
    const records = this.collections.get(collection) ?? [];
    this.collections.set(collection, records);
    return records;
  }

  private read(collection: string, key: string): StoredRecord | undefined {
    const sorted = this.sorted(collection);
    const record = sorted[lowerBound(sorted, key)];
    return record?.key === key ? record : undefined;
  }

  private write(collection: string, record: StoredRecord): void {
    const sorted = this.sorted(collection);
    const place = lowerBound(sorted, record.key);
    sorted.splice(place, Number(sorted[place]?.key === record.key), record);
  }
}
