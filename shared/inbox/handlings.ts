import { z } from 'zod';
import type { Actor } from '../evidence/evidence.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { sha256 } from '../support/hash.js';
import { collect } from '../support/iterate.js';
import type { Listing } from './feed.js';
import { changed, handlingSchema, UNTOUCHED, type Handling, type TaskChange } from './task.js';

const keyOf = ({ id }: Listing): string => `inbox/${id}`;
const prefixOf = (owner: string): string => `${sha256(owner.toLowerCase())}/`;

/** The owners and histories of items that are not tasks. Only one that a person has touched has a record. */
export class Handlings {
  private readonly common: Collection<Handling>;
  /** The ids that each person has been given, so that theirs are found without reading a long queue. */
  private readonly given: Collection<string>;

  constructor(private readonly runtime: Pick<Runtime, 'records' | 'clock'>) {
    this.common = new Collection(runtime.records, 'inbox-handling', handlingSchema);
    this.given = new Collection(runtime.records, 'inbox-owners', z.string());
  }

  /** By id, in one read for each shelf. */
  async of(listings: readonly Listing[]): Promise<Map<string, Handling | undefined>> {
    const found = new Map(listings.map(({ id, handling }) => [id, handling]));
    const unknown = listings.filter(({ handling }) => !handling);
    const shelves = new Map(unknown.map(({ shelf = this.common }) => [shelf.name, shelf]));
    await Promise.all(
      [...shelves.values()].map(async (each) => {
        const own = unknown.filter(({ shelf = this.common }) => shelf.name === each.name);
        const stored = await each.getMany([...new Set(own.map(keyOf))]);
        [...new Set(own.map(({ id }) => id))].forEach((id, index) => found.set(id, stored[index]));
      }),
    );
    return found;
  }

  async change(listing: Listing, change: TaskChange, actor: Actor): Promise<Handling> {
    if (change.owner) await this.given.insert(prefixOf(change.owner) + listing.id, listing.id);
    const now = this.runtime.clock.now();
    return (listing.shelf ?? this.common).update(keyOf(listing), (handling = UNTOUCHED) =>
      changed(handling, change, actor, now),
    );
  }

  /** Some may since have closed, or gone to someone else. */
  givenTo(owner: string): Promise<string[]> {
    return collect(this.given.values({ prefix: prefixOf(owner) }));
  }

  forget(owner: string, ids: readonly string[]): Promise<void> {
    return this.given.delete(...ids.map((id) => prefixOf(owner) + id));
  }
}
