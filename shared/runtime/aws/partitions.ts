import { allEnded } from '../../support/iterate.js';
import { RecentCache } from '../../support/recent-cache.js';
import type { ListOptions } from '../ports/record-store.js';
import { compareBytes, rangesOf, spreadFlagOf, type Address } from './record-keys.js';
import { addressIn, keyOf, type Item, type RecordTable } from './record-table.js';

const COLLECTIONS_REMEMBERED = 256;

/** Makes the partitions of a collection read as one. */
export class Partitions {
  /** A flag is never lowered, so what is known of one stays true. */
  private readonly flagged = new RecentCache<Promise<void>>(COLLECTIONS_REMEMBERED);

  constructor(private readonly table: RecordTable) {}

  /** To be awaited before a write, so that no listing can miss the record. */
  async admit(collection: string, { pk }: Address): Promise<void> {
    const flag = spreadFlagOf(collection);
    if (pk === flag.pk) return;
    try {
      await (this.flagged.get(collection) ?? this.flagged.set(collection, this.table.putMany([keyOf(flag)])));
    } catch (error) {
      this.flagged.delete(collection);
      throw error;
    }
  }

  /** The items of a listing, in order. They may start with `after` itself, and go on past `limit`. */
  async *read(collection: string, options: ListOptions): AsyncGenerator<Item> {
    const { prefix, after, descending, limit } = options;
    const ranges = rangesOf(collection, options);
    const [first] = ranges;
    const isFromStart = !prefix && after === undefined && !descending;
    if (first && ranges.length > 1 && isFromStart && !this.flagged.get(collection)) {
      const flag = spreadFlagOf(collection);
      const items = this.table.query({ ...first, from: flag.sk }, limit);
      const head = await items.next();
      if (head.done) return;
      if (addressIn(head.value).sk !== flag.sk) {
        yield head.value;
        yield* items;
        return;
      }
      void this.flagged.set(collection, Promise.resolve());
    }
    // One spare for `after` itself, and one to see which partition comes next.
    const pageSize = Math.ceil(limit / ranges.length) + 2;
    yield* mergeInOrder(
      ranges.map((range) => this.table.query(range, pageSize, descending)),
      descending ? -1 : 1,
    );
  }
}

async function* mergeInOrder(sources: AsyncGenerator<Item, void>[], direction: 1 | -1): AsyncGenerator<Item> {
  const heads: { item: Item; rest: AsyncGenerator<Item, void> }[] = [];
  async function pull(rest: AsyncGenerator<Item, void>): Promise<void> {
    const next = await rest.next();
    if (!next.done) heads.push({ item: next.value, rest });
  }
  await allEnded(sources.map(pull));
  for (;;) {
    const first = heads
      .sort((a, b) => direction * compareBytes(addressIn(a.item).sk, addressIn(b.item).sk))
      .shift();
    if (!first) return;
    yield first.item;
    await pull(first.rest);
  }
}
