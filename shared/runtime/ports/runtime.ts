import type { BlobStore } from './blob-store.js';
import type { Queue } from './queue.js';
import type { RecordStore } from './record-store.js';

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

export interface Secrets {
  get(name: string): Promise<string | undefined>;
}

export interface Series {
  readonly type: 'counter' | 'gauge';
  readonly name: string;
  readonly dimensions: Readonly<Record<string, string>>;
  value: number;
}

/** Dimensions take few values: a monitor's name will do, an audit's id will not. */
export interface Metrics {
  count(name: string, amount?: number, dimensions?: Readonly<Record<string, string>>): void;
  gauge(name: string, value: number, dimensions?: Readonly<Record<string, string>>): void;
  /** Present where the process holds its own metrics, for others to fetch. */
  series?(): Series[];
}

/** Fields hold ids and counts, never an applicant's data or a secret. */
export interface Log {
  info(message: string, fields?: Readonly<Record<string, string | number>>): void;
  error(message: string, fields?: Readonly<Record<string, string | number>>): void;
}

/** Reaches the compliance team by the platform's own means. */
export interface Notifier {
  notify(subject: string, text: string): Promise<void>;
}

/** Signs with ECDSA over P-256 and SHA-256, which a local key and KMS can both do. */
export interface Signer {
  /** The signature is DER-encoded. */
  sign(message: Uint8Array): Promise<Uint8Array>;
  /** As PEM. */
  publicKey(): Promise<string>;
  /** Present where Evenhand holds the key. `announce` gets the next public key, before that signs anything. */
  replaceKey?(announce: (nextPublicKey: string) => Promise<void>): Promise<void>;
}

/** Short-lived addresses that move a blob without passing it through the API, whose requests must be small. */
export interface Transfers {
  /** For one PUT of exactly this many bytes. */
  uploadUrl(key: string, bytes: number): Promise<string>;
  downloadUrl(key: string, file: { readonly name: string; readonly mediaType: string }): Promise<string>;
}

/** Long work on a file. Its input and its result are plain data, so that it can be done in another process. */
export interface Job<Input, Result> {
  /** The module that exports it as `job`, from the package's `dist` folder. */
  readonly module: string;
  run(input: Input): Promise<Result>;
}

export type RunJob = <Input, Result>(job: Job<Input, Result>, input: Input) => Promise<Result>;

/** All that Evenhand needs from the platform under it. */
export interface Runtime {
  readonly records: RecordStore;
  readonly blobs: BlobStore;
  /** Sealed evidence, apart from other blobs because its storage may be write-once. */
  readonly evidence: BlobStore;
  /** Absent where the API can carry large files itself. */
  readonly transfers?: Transfers;
  /** Present where one process serves requests too, which long work would hold up. */
  readonly runApart?: RunJob;
  /** Present where workers are small and many: the most of a table that one task reads. */
  readonly pieceBytes?: number;
  readonly queue: Queue;
  readonly secrets: Secrets;
  readonly signer: Signer;
  readonly metrics: Metrics;
  readonly notifier: Notifier;
  readonly log: Log;
  readonly clock: Clock;
}
