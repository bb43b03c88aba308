export interface StoredRecord<T = unknown> {
  readonly key: string;
  readonly value: T;
  readonly version: number;
}

export interface ListOptions {
  /** Only keys that start with this. */
  readonly prefix?: string;
  /** Only keys past this one, in the direction of the listing. */
  readonly after?: string;
  readonly descending?: boolean;
  /** A page shorter than this is the last one. */
  readonly limit: number;
}

/**
 * Durable JSON records, ordered by the UTF-8 bytes of their key within a named collection. Every read sees
 * every finished write. Each subject builds its own store on this, and so runs on every runtime.
 */
export interface RecordStore {
  get(collection: string, key: string): Promise<StoredRecord | undefined>;

  /** In the order of `keys`, which are distinct. */
  getMany(collection: string, keys: readonly string[]): Promise<(StoredRecord | undefined)[]>;

  /**
   * Writes unless the stored version is already this high, and says whether it wrote. So version 1 writes
   * only if absent, and the version read plus one is a compare-and-swap.
   */
  put(collection: string, record: StoredRecord): Promise<boolean>;

  /** Writes whatever is stored. For bulk data, which a retry writes again unchanged. */
  putMany(collection: string, records: readonly StoredRecord[]): Promise<void>;

  delete(collection: string, keys: readonly string[]): Promise<void>;

  list(collection: string, options: ListOptions): Promise<StoredRecord[]>;

  /** Like `list`, with each value as JSON. A store that keeps text has it, to spare a copier the parsing. */
  listJson?(collection: string, options: ListOptions): Promise<StoredRecord<string>[]>;

  /**
   * Adds to a record whose value is a small array of distinct numbers, creating it if need be, and returns
   * the array's length. Unlike a counter, it is safe to repeat.
   */
  addToSet(collection: string, key: string, member: number): Promise<number>;

  /** Adds one to a record whose value is a number, creating it if need be, and returns the new value. */
  increment(collection: string, key: string): Promise<number>;

  /** Overwrites any copy that the store still has of deleted records, and says whether it could just now. */
  scrub?(): Promise<boolean>;
}
