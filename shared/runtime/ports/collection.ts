import type { z } from 'zod';
import type { ListOptions, RecordStore, StoredRecord } from './record-store.js';

/** A server answers nothing else while it checks a page. */
const PAGE_SIZE = 100;
const MAX_READ_FOR_PAGE = 2000;

export interface PageOptions<T> extends ListOptions {
  readonly matches?: (value: T) => boolean;
}

export interface Page<T> {
  readonly items: T[];
  /** The `after` of the next page, or `null` at the end. */
  readonly nextCursor: string | null;
}

/** One collection of the record store, with its values checked against a schema as they are read. */
export class Collection<T> {
  constructor(
    private readonly records: RecordStore,
    readonly name: string,
    private readonly schema: z.ZodType<T>,
  ) {}

  async read(key: string): Promise<StoredRecord<T> | undefined> {
    const record = await this.records.get(this.name, key);
    return record && this.parse(record);
  }

  async get(key: string): Promise<T | undefined> {
    return (await this.read(key))?.value;
  }

  async getMany(keys: readonly string[]): Promise<(T | undefined)[]> {
    const records = await this.records.getMany(this.name, keys);
    return records.map((record) => record && this.parse(record).value);
  }

  /** Writes unless the stored version is already this high, and says whether it wrote. */
  put(key: string, value: T, version: number): Promise<boolean> {
    return this.records.put(this.name, { key, value, version });
  }

  /** Writes only if the key is free, and says whether it was. */
  insert(key: string, value: T): Promise<boolean> {
    return this.put(key, value, 1);
  }

  /** Writes only if the key is free, and returns whichever value won. */
  async keepFirst(key: string, value: T): Promise<T> {
    if (await this.insert(key, value)) return value;
    return (await this.get(key)) ?? this.keepFirst(key, value);
  }

  putMany(entries: readonly (readonly [key: string, value: T])[]): Promise<void> {
    return this.records.putMany(
      this.name,
      entries.map(([key, value]) => ({ key, value, version: 1 })),
    );
  }

  /**
   * Applies `change` by compare-and-swap, calling it again whenever another writer got in first. To leave
   * the record as it is, return `undefined`. Resolves to the value that then stands.
   */
  update(key: string, change: (current: T | undefined) => T): Promise<T>;
  update(key: string, change: (current: T | undefined) => T | undefined): Promise<T | undefined>;
  async update(key: string, change: (current: T | undefined) => T | undefined): Promise<T | undefined> {
    for (;;) {
      const current = await this.read(key);
      const next = change(current?.value);
      if (next === undefined) return current?.value;
      if (await this.put(key, next, (current?.version ?? 0) + 1)) return next;
    }
  }

  delete(...keys: string[]): Promise<void> {
    return this.records.delete(this.name, keys);
  }

  async list(options: ListOptions): Promise<StoredRecord<T>[]> {
    return (await this.records.list(this.name, options)).map((record) => this.parse(record));
  }

  /** Every record that matches, read a page at a time. */
  async *scan(options: Partial<ListOptions> = {}): AsyncGenerator<StoredRecord<T>> {
    const { prefix, descending, limit = PAGE_SIZE } = options;
    for (let after = options.after; ;) {
      const page = await this.list({ prefix, descending, after, limit });
      yield* page;
      if (page.length < limit) return;
      after = page.at(-1)?.key;
    }
  }

  async *values(options?: Partial<ListOptions>): AsyncGenerator<T> {
    for await (const { value } of this.scan(options)) yield value;
  }

  /**
   * The next values that match. It reads a bounded number of records, so under a rare filter a page can be
   * short, or empty, and still have a cursor.
   */
  async page({ limit, matches = () => true, ...range }: PageOptions<T>): Promise<Page<T>> {
    const items: T[] = [];
    let [read, lastKey] = [0, ''];
    for await (const { key, value } of this.scan({ ...range, limit: Math.min(limit + 1, PAGE_SIZE) })) {
      if (items.length === limit || read++ === MAX_READ_FOR_PAGE) return { items, nextCursor: lastKey };
      if (matches(value)) items.push(value);
      lastKey = key;
    }
    return { items, nextCursor: null };
  }

  async clear(): Promise<void> {
    for (;;) {
      const page = await this.records.list(this.name, { limit: PAGE_SIZE });
      if (page.length === 0) return;
      await this.delete(...page.map(({ key }) => key));
    }
  }

  private parse({ key, value, version }: StoredRecord): StoredRecord<T> {
    return { key, value: this.schema.parse(value), version };
  }
}
