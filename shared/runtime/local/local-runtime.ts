import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../support/errors.js';
import type { Clock, Log, Runtime } from '../ports/runtime.js';
import { systemClock } from '../ports/system-clock.js';
import { Database } from './database.js';
import { FileSigner } from './file-signer.js';
import { FolderBlobs } from './folder-blobs.js';
import { HOME } from './home.js';
import { Leases } from './leases.js';
import { LocalQueue } from './local-queue.js';
import { MemoryMetrics } from './memory-metrics.js';
import { SqliteRecords } from './sqlite-records.js';

const DEFAULT_WORKERS_PER_AUDIT = 64;

export interface LocalRuntimeOptions {
  /** The data folder. It is made if need be, readable by its owner alone. */
  readonly home: string;
  /** Where secrets are looked up. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The most model calls that one audit will want at once. */
  readonly concurrency?: number;
  /** The process answers requests too, so long work is done in another. */
  readonly serves?: boolean;
  readonly clock?: Clock;
  readonly log?: Log;
}

export interface LocalRuntime extends Runtime {
  readonly queue: LocalQueue;
  readonly metrics: MemoryMetrics;
  close(): Promise<void>;
}

const logAt =
  (level: keyof Log): Log['info'] =>
  (message, fields) => {
    process.stderr.write(
      `${JSON.stringify({ time: new Date().toISOString(), level, message, ...fields })}\n`,
    );
  };

/** SQLite and a folder. Several processes can share one `home`. */
export function openLocalRuntime(options: LocalRuntimeOptions): LocalRuntime {
  const { home, env, concurrency = 0, clock = systemClock } = options;
  const log = options.log ?? { info: logAt('info'), error: logAt('error') };
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`Cannot use ${home} as the data folder: ${messageOf(error)}`);
  }
  const database = new Database(join(home, HOME.database));
  const records = new SqliteRecords(database);
  const queue = new LocalQueue(new Leases(records), log, Math.max(concurrency, DEFAULT_WORKERS_PER_AUDIT));

  return {
    records,
    queue,
    clock,
    log,
    blobs: new FolderBlobs(join(home, HOME.files)),
    evidence: new FolderBlobs(join(home, HOME.evidence)),
    signer: new FileSigner(join(home, HOME.key), join(home, HOME.evidence)),
    runApart: options.serves
      ? async (job, input) => (await import('./run-apart.js')).runApart(job, input)
      : undefined,
    metrics: new MemoryMetrics(),
    secrets: { get: (name) => Promise.resolve(env[name]) },
    notifier: {
      notify(subject) {
        log.info(subject);
        return Promise.resolve();
      },
    },
    async close() {
      await queue.close();
      database.close();
    },
  };
}
