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

/** Dimensions take few values: a monitor's name will do, an audit's id will not. */
export interface Metrics {
  count(name: string, amount?: number, dimensions?: Readonly<Record<string, string>>): void;
  gauge(name: string, value: number, dimensions?: Readonly<Record<string, string>>): void;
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
}

/** All that Evenhand needs from the platform under it. */
export interface Runtime {
  readonly records: RecordStore;
  readonly blobs: BlobStore;
  /** Sealed evidence, apart from other blobs because its storage may be write-once. */
  readonly evidence: BlobStore;
  readonly queue: Queue;
  readonly secrets: Secrets;
  readonly signer: Signer;
  readonly metrics: Metrics;
  readonly notifier: Notifier;
  readonly log: Log;
  readonly clock: Clock;
}
