import type { Principal } from '../accounts/principal.js';
import type { Role } from '../config/api.js';
import type { Actor } from '../evidence/evidence.js';
import type { Collection } from '../runtime/ports/collection.js';
import type { InboxItem, InboxSource } from './item.js';
import type { Handling, TaskChange } from './task.js';

/** An open item, as its own subject knows it. */
export interface Listing extends Pick<
  InboxItem,
  'id' | 'title' | 'detail' | 'nextStep' | 'subject' | 'link' | 'example'
> {
  readonly due?: string;
  /** Orders its feed. With a deadline, it starts with that day. */
  readonly position: string;
  /** Given by a feed that keeps owners and histories itself. */
  readonly handling?: Handling;
  /** Where its notes are kept, if they must be deleted along with something else. */
  readonly shelf?: Collection<Handling>;
  /** What was done to it outside the inbox. */
  readonly steps?: () => Promise<Handling['history']>;
}

/** One source's open items. The inbox stores no copy, so it cannot disagree with them. */
export interface Feed {
  readonly source: InboxSource;
  readonly leastRole: Role;
  /** What the viewer may see past a position, in order. `size` says how many may be wanted. */
  list(viewer: Principal, after: string | undefined, size: number): AsyncIterable<Listing>;
  /** `undefined` for another feed's id, and for what is closed or not the viewer's to see. */
  find(viewer: Principal, id: string): Promise<Listing | undefined>;
  /** For a feed that keeps owners and histories itself. */
  change?(id: string, change: TaskChange, actor: Actor): Promise<Handling>;
  /** For items that nothing but a person's word closes. */
  close?(id: string, closing: Handling): Promise<void>;
}

/** For a source that is small enough to read whole. */
export function smallFeed(
  source: InboxSource,
  leastRole: Role,
  all: () => Promise<readonly Listing[]>,
): Feed {
  return {
    source,
    leastRole,
    async *list(_viewer, after = '') {
      const later = (await all()).filter(({ position }) => position > after);
      yield* later.sort((a, b) => (a.position < b.position ? -1 : 1));
    },
    find: async (_viewer, id) =>
      id.startsWith(`${source}.`) ? (await all()).find((each) => each.id === id) : undefined,
  };
}
