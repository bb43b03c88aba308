import { range } from '../../support/iterate.js';
import type { ListOptions } from '../ports/record-store.js';

/** Both are part of the stored format: changing either would hide records written before. */
const SHARDS = 4;
const UNSPREAD_ITEMS = 100;

/**
 * One partition takes 1,000 writes a second, which a large audit can pass. These collections are keyed by
 * item number, so they are dealt out over several partitions by that number. The first items stay
 * together, so that one query lists a small audit.
 */
const SHARDED = /^audit\/[^/]+\/(items|results|journal)$/;

/** DynamoDB refuses an empty key, so each one starts with this. */
const MARK = '/';
const LAST_CHARACTER = '\u{10FFFF}';
const MAX_SORT_KEY_BYTES = 1024;
const MAX_PARTITION_KEY_BYTES = 2048;

export const MAX_KEY_BYTES = MAX_SORT_KEY_BYTES - Buffer.byteLength(MARK + LAST_CHARACTER);

export interface Address {
  readonly pk: string;
  readonly sk: string;
}

/** Half of a surrogate pair has no UTF-8 form, and becomes U+FFFD. */
const wellFormed = (text: string): string => Buffer.from(text).toString();

export const compareBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

const partition = (collection: string, shard: number): string => `${wellFormed(collection)}#${shard}`;

function shardOf(collection: string, key: string): number {
  const item = SHARDED.test(collection) ? Number(/^\d{1,15}/.exec(key)?.[0] ?? 0) : 0;
  return item < UNSPREAD_ITEMS ? 0 : item % SHARDS;
}

/** The flag that a collection has spread past its first partition. It sorts before every record there. */
export const spreadFlagOf = (collection: string): Address => ({ pk: partition(collection, 0), sk: '.' });

/** `undefined` for a name too long to store, under which there can be nothing to read or delete. */
export function addressOf(collection: string, key: string): Address | undefined {
  const pk = partition(collection, shardOf(collection, key));
  const fits = Buffer.byteLength(key) <= MAX_KEY_BYTES && Buffer.byteLength(pk) <= MAX_PARTITION_KEY_BYTES;
  return fits ? { pk, sk: MARK + wellFormed(key) } : undefined;
}

export const keyAt = ({ sk }: Address): string => sk.slice(MARK.length);

/** Both ends are inside the range. */
export interface KeyRange {
  readonly pk: string;
  readonly from: string;
  readonly to: string;
}

/** One range in each partition that may hold keys of the listing. It may still hold `after` itself. */
export function rangesOf(collection: string, { prefix = '', after, descending }: ListOptions): KeyRange[] {
  const start = addressOf(collection, prefix);
  if (!start) return [];
  let [from, to] = [start.sk, start.sk + LAST_CHARACTER];
  if (after !== undefined) {
    // A cut may leave half a character, whose replacement takes up to two bytes more.
    const cursor = MARK + Buffer.from(after).subarray(0, MAX_KEY_BYTES).toString();
    if (descending && compareBytes(cursor, to) < 0) to = cursor;
    if (!descending && compareBytes(cursor, from) > 0) from = cursor;
  }
  if (compareBytes(from, to) > 0) return [];
  const spansShards = SHARDED.test(collection) && /^\d*$/.test(prefix);
  const partitions = spansShards ? range(0, SHARDS).map((shard) => partition(collection, shard)) : [start.pk];
  return partitions.map((pk) => ({ pk, from, to }));
}
