import Sqlite from 'libsql';
import { codeOf, InputError, messageOf, StorageError } from '../../support/errors.js';

/** Raise this, and add a step to `MIGRATIONS`, whenever the tables change. */
const STORE_FORMAT = 1;

const MIGRATIONS = [
  `CREATE TABLE records (
     collection TEXT NOT NULL, key TEXT NOT NULL, version INTEGER NOT NULL, value TEXT NOT NULL,
     UNIQUE (collection, key)
   ) STRICT`,
];

const BUSY_TIMEOUT_MS = 30_000;
/** A call holds its slot until it is saved. With larger commits, calls bunch up and wait on each other. */
const MAX_WRITES_IN_COMMIT = 16;
/** Commits rewrite the same few pages, so a longer log costs no more to fold in, and waits for the disk less often. */
const PAGES_IN_LOG = 8000;

/** libsql aborts the process on a boolean or a lone Buffer, so nothing but these ever reaches it. */
export type Parameter = string | number;

export interface Statement {
  /** Returns the number of rows changed. */
  run(...parameters: Parameter[]): number;
  rows(...parameters: Parameter[]): unknown[][];
  firstRow(...parameters: Parameter[]): unknown[] | undefined;
}

interface PendingWrite {
  readonly apply: () => () => void;
  readonly reject: (error: unknown) => void;
}

/** The one wrapper around libsql. Writes made in the same turn of the event loop share a commit. */
export class Database {
  private readonly connection: Sqlite.Database;
  private pending: PendingWrite[] = [];

  constructor(private readonly path: string) {
    try {
      this.connection = new Sqlite(path);
      this.connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
      this.enterWalMode();
      // In WAL mode this loses nothing when the process is killed, and never corrupts the file.
      this.connection.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
      this.connection.exec(`PRAGMA wal_autocheckpoint = ${PAGES_IN_LOG}`);
      this.migrate();
    } catch (error) {
      throw error instanceof InputError ? error : this.describe(error);
    }
  }

  prepare(sql: string): Statement {
    const statement = this.connection.prepare(sql);
    if (statement.columns().length > 0) statement.raw(true);
    return {
      run: (...parameters) => statement.run(checked(parameters)).changes,
      rows: (...parameters) => statement.all(checked(parameters)) as unknown[][],
      firstRow: (...parameters) => statement.get(checked(parameters)) as unknown[] | undefined,
    };
  }

  /** Resolves once `change` is committed. */
  write<T>(change: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const apply = (): (() => void) => resolve.bind(undefined, change());
      const waiting = this.pending.push({ apply, reject });
      if (waiting === MAX_WRITES_IN_COMMIT) this.commitPending();
      else if (waiting === 1) {
        setImmediate(() => {
          this.commitPending();
        });
      }
    });
  }

  /** Empties the write-ahead log, which holds old copies of deleted rows. Says whether other readers let it. */
  scrub(): boolean {
    this.commitPending();
    return this.prepare('PRAGMA wal_checkpoint(TRUNCATE)').firstRow()?.[0] === 0;
  }

  /** Writes the store as it stands at one moment to a new file, while others go on using it. */
  copyTo(path: string): void {
    this.prepare('VACUUM INTO ?').run(path);
  }

  close(): void {
    this.commitPending();
    this.connection.close();
  }

  private commitPending(): void {
    const writes = this.pending;
    this.pending = [];
    if (writes.length === 0) return;
    try {
      for (const announce of this.transact(() => writes.map(({ apply }) => apply()))) announce();
    } catch (error) {
      for (const { reject } of writes) reject(this.describe(error));
    }
  }

  private transact<T>(work: () => T): T {
    this.connection.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.connection.exec('COMMIT');
      return result;
    } catch (error) {
      if (this.connection.inTransaction) this.connection.exec('ROLLBACK');
      throw error;
    }
  }

  /** SQLite does not wait on a lock for this one change, and two commands may open a new folder at once. */
  private enterWalMode(): void {
    for (const giveUpAt = Date.now() + BUSY_TIMEOUT_MS; ;) {
      try {
        this.connection.exec('PRAGMA journal_mode = WAL');
        return;
      } catch (error) {
        if (codeOf(error) !== 'SQLITE_BUSY' || Date.now() > giveUpAt) throw error;
      }
    }
  }

  private migrate(): void {
    const storedFormat = (): number => Number(this.prepare('PRAGMA user_version').firstRow()?.[0]);
    if (storedFormat() === STORE_FORMAT) return;
    this.transact(() => {
      const format = storedFormat();
      if (format > STORE_FORMAT) {
        throw new InputError(
          `${this.path} is in store format ${format}, and this Evenhand reads up to ${STORE_FORMAT}. Upgrade it.`,
        );
      }
      for (const migration of MIGRATIONS.slice(format)) this.connection.exec(migration);
      this.connection.exec(`PRAGMA user_version = ${STORE_FORMAT}`);
    });
  }

  private describe(error: unknown): StorageError {
    return new StorageError(`Cannot use the store ${this.path}: ${messageOf(error)}.`, { cause: error });
  }
}

function checked(parameters: Parameter[]): Parameter[] {
  // libsql would silently cut the text there, and so confuse two keys.
  if (parameters.some((parameter) => typeof parameter === 'string' && parameter.includes('\0'))) {
    throw new RangeError('A stored text cannot hold a NUL character');
  }
  return parameters;
}
