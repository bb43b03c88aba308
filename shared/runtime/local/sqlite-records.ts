import type { ListOptions, RecordStore, StoredRecord } from '../ports/record-store.js';
import { mapValues } from '../../support/iterate.js';
import type { Database, Statement } from './database.js';
import { takeTurn } from './take-turn.js';

/** Sorts after every character that a key can hold. */
const LAST_CHARACTER = '\u{10FFFF}';

/** Whoever reads this many records at once is likely to go on to the next page. */
const BULK = 100;

const SELECT = 'SELECT key, version, value FROM records WHERE collection = ?';
const UPSERT = `INSERT INTO records VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET version = excluded.version, value = excluded.value`;

const STATEMENTS = {
  get: `${SELECT} AND key = ?`,
  ascending: `${SELECT} AND key >= ? AND key < ? AND key <> ? ORDER BY key LIMIT ?`,
  descending: `${SELECT} AND key >= ? AND key < ? AND key <> ? ORDER BY key DESC LIMIT ?`,
  overwrite: UPSERT,
  putIfNewer: `${UPSERT} WHERE version < excluded.version`,
  delete: 'DELETE FROM records WHERE collection = ? AND key = ?',
};

/** SQLite cannot hold NUL, so it is escaped, in a way that keeps keys distinct and in order. */
const encode = (text: string): string =>
  text.includes('\0') || text.includes('\x01')
    ? text.replaceAll('\x01', '\x01\x02').replaceAll('\0', '\x01\x01')
    : text;
const decode = (text: string): string =>
  text.includes('\x01')
    ? text
        .split('\x01\x02')
        .map((part) => part.replaceAll('\x01\x01', '\0'))
        .join('\x01')
    : text;

export class SqliteRecords implements RecordStore {
  private readonly sql: Record<keyof typeof STATEMENTS, Statement>;

  constructor(private readonly database: Database) {
    this.sql = mapValues(STATEMENTS, (sql) => database.prepare(sql));
  }

  get(collection: string, key: string): Promise<StoredRecord | undefined> {
    return Promise.resolve(this.read(collection, key));
  }

  getMany(collection: string, keys: readonly string[]): Promise<(StoredRecord | undefined)[]> {
    return inTurn(keys.map((key) => this.read(collection, key)));
  }

  put(collection: string, record: StoredRecord): Promise<boolean> {
    const row = toRow(collection, record);
    return this.database.write(() => this.sql.putIfNewer.run(...row) > 0);
  }

  putMany(collection: string, records: readonly StoredRecord[]): Promise<void> {
    const rows = records.map((record) => toRow(collection, record));
    return this.database.write(() => {
      for (const row of rows) this.sql.overwrite.run(...row);
    });
  }

  delete(collection: string, keys: readonly string[]): Promise<void> {
    return this.database.write(() => {
      for (const key of keys) this.sql.delete.run(encode(collection), encode(key));
    });
  }

  async list(collection: string, options: ListOptions): Promise<StoredRecord[]> {
    return (await this.listJson(collection, options)).map(parsed);
  }

  listJson(
    collection: string,
    { prefix = '', after, descending = false, limit }: ListOptions,
  ): Promise<StoredRecord<string>[]> {
    let [from, to] = [prefix, prefix + LAST_CHARACTER];
    if (after !== undefined && descending && precedes(after, to)) to = after;
    if (after !== undefined && !descending && precedes(from, after)) from = after;
    const statement = descending ? this.sql.descending : this.sql.ascending;
    const bounds = [collection, from, to, after ?? LAST_CHARACTER].map(encode);
    return inTurn(statement.rows(...bounds, limit).map(fromRow));
  }

  async addToSet(collection: string, key: string, member: number): Promise<number> {
    const add = (members: number[] = []): number[] =>
      members.includes(member) ? members : [...members, member];
    return (await this.modify(collection, key, add)).length;
  }

  increment(collection: string, key: string): Promise<number> {
    return this.modify<number>(collection, key, (count = 0) => count + 1);
  }

  scrub(): Promise<boolean> {
    return Promise.resolve(this.database.scrub());
  }

  private modify<T>(collection: string, key: string, change: (value?: T) => T): Promise<T> {
    return this.database.write(() => {
      const value = change(this.read(collection, key)?.value as T | undefined);
      this.sql.overwrite.run(...toRow(collection, { key, value, version: 1 }));
      return value;
    });
  }

  private read(collection: string, key: string): StoredRecord | undefined {
    const row = this.sql.get.firstRow(encode(collection), encode(key));
    return row && parsed(fromRow(row));
  }
}

async function inTurn<T>(records: T[]): Promise<T[]> {
  if (records.length >= BULK) await takeTurn();
  return records;
}

const precedes = (a: string, b: string): boolean => Buffer.compare(Buffer.from(a), Buffer.from(b)) < 0;

function toRow(collection: string, { key, version, value }: StoredRecord): [string, string, number, string] {
  return [encode(collection), encode(key), version, JSON.stringify(value)];
}

function fromRow([key, version, value]: unknown[]): StoredRecord<string> {
  return { key: decode(String(key)), version: Number(version), value: String(value) };
}

function parsed({ key, version, value }: StoredRecord<string>): StoredRecord {
  return { key, version, value: JSON.parse(value) as unknown };
}
