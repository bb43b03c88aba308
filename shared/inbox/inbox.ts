import { hasRole, type Principal } from '../accounts/principal.js';
import type { Actor } from '../evidence/evidence.js';
import type { Page } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { ConflictError, NotFoundError } from '../support/errors.js';
import { collect, required } from '../support/iterate.js';
import type { Feed, Listing } from './feed.js';
import { Handlings } from './handlings.js';
import type { InboxCounts, InboxFilter, InboxItem } from './item.js';
import { checkChange, isUnfinished, UNTOUCHED, type Handling, type TaskChange } from './task.js';
import { byPlace, placed, resumeAt, type Placed } from './urgency.js';

const COUNTED_UP_TO = 1000;

async function firstOf<T>(source: AsyncIterable<T>, count: number): Promise<T[]> {
  const taken: T[] = [];
  for await (const value of source) if (taken.push(value) === count) break;
  return taken;
}

async function itemOf(
  { feed, listing, overdue }: Placed,
  handling: Handling = UNTOUCHED,
): Promise<InboxItem> {
  const { id, title, detail, nextStep, subject, link, example, due = null } = listing;
  const { status, owner, revision } = handling;
  const history = [...handling.history, ...((await listing.steps?.()) ?? [])];
  return {
    ...{ id, source: feed.source, title, detail, nextStep, subject, link, due, overdue, example },
    ...{ closable: 'change' in feed || 'close' in feed, status, owner, revision },
    history: history.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)),
  };
}

/** All that needs a person, most urgent first. A page reads a page of each feed, however long that is. */
export class Inbox {
  private readonly handlings: Handlings;

  constructor(
    runtime: Pick<Runtime, 'records' | 'clock'>,
    private readonly feeds: readonly Feed[],
    private readonly today: () => string,
  ) {
    this.handlings = new Handlings(runtime);
  }

  async page(
    viewer: Principal,
    { source, owner }: InboxFilter,
    limit: number,
    cursor?: string,
  ): Promise<Page<InboxItem>> {
    const isWanted = (feed: Feed): boolean => feed.source === (source ?? feed.source);
    const candidates =
      owner === undefined
        ? await this.heads(viewer, this.feedsFor(viewer).filter(isWanted), limit + 1, cursor)
        : (await this.ownedBy(viewer, owner)).filter(
            ({ feed, place }) => isWanted(feed) && place > (cursor ?? ''),
          );
    const shown = candidates.sort(byPlace).slice(0, limit);
    return {
      items: await this.itemsOf(shown),
      nextCursor: candidates.length > limit ? (shown.at(-1)?.place ?? null) : null,
    };
  }

  async counts(viewer: Principal): Promise<InboxCounts> {
    const today = this.today();
    const count = async (feed: Feed): Promise<InboxCounts['items'][number]> => {
      const read = await firstOf(feed.list(viewer, undefined, COUNTED_UP_TO + 1), COUNTED_UP_TO + 1);
      const counted = read.slice(0, COUNTED_UP_TO);
      const overdue = counted.filter(({ due = today }) => due < today).length;
      return { source: feed.source, count: counted.length, atLeast: read.length > COUNTED_UP_TO, overdue };
    };
    return { items: await Promise.all(this.feedsFor(viewer).map(count)) };
  }

  async get(viewer: Principal, id: string): Promise<InboxItem> {
    const [item] = await this.itemsOf([await this.open(viewer, id)]);
    return required(item, 'An item');
  }

  async change(viewer: Principal, id: string, change: TaskChange, actor: Actor): Promise<InboxItem> {
    checkChange(change, viewer);
    const found = await this.open(viewer, id);
    const { feed, listing } = found;
    if (feed.change) return itemOf(found, await feed.change(id, change, actor));
    const closes = !isUnfinished({ status: change.status ?? 'open' });
    if (closes && !feed.close)
      throw new ConflictError(`This leaves the inbox once it is dealt with. ${listing.nextStep}`);
    const handling = await this.handlings.change(listing, change, actor);
    if (closes) await feed.close?.(id, handling);
    return itemOf(found, handling);
  }

  private feedsFor(viewer: Principal): Feed[] {
    return this.feeds.filter(({ leastRole }) => hasRole(viewer, leastRole));
  }

  private async heads(viewer: Principal, feeds: Feed[], size: number, cursor?: string): Promise<Placed[]> {
    const today = this.today();
    const head = async (feed: Feed): Promise<Placed[]> => {
      const after = resumeAt(feed, cursor, today);
      const listings = after === null ? [] : await firstOf(feed.list(viewer, after, size), size);
      return listings.map((listing) => placed(feed, listing, today));
    };
    return (await Promise.all(feeds.map(head))).flat();
  }

  private async ownedBy(viewer: Principal, owner: string): Promise<Placed[]> {
    const keepers = this.feedsFor(viewer).filter((feed) => 'change' in feed);
    const ids = await this.handlings.givenTo(owner);
    const given = await Promise.all(ids.map((id) => this.find(viewer, id)));
    // Only someone who sees everything can tell that an item is closed.
    const closed = hasRole(viewer, 'compliance') ? ids.filter((_, index) => !given[index]) : [];
    if (closed.length > 0) await this.handlings.forget(owner, closed);

    const listed = await Promise.all(
      keepers.map(async (feed) =>
        (await collect(feed.list(viewer, undefined, COUNTED_UP_TO))).map((listing) =>
          placed(feed, listing, this.today()),
        ),
      ),
    );
    const all = [...listed.flat(), ...given.filter((each) => each !== undefined)];
    const handlings = await this.handlings.of(all.map(({ listing }) => listing));
    return all.filter(
      ({ listing }) => handlings.get(listing.id)?.owner?.toLowerCase() === owner.toLowerCase(),
    );
  }

  private async find(viewer: Principal, id: string): Promise<Placed | undefined> {
    for (const feed of this.feedsFor(viewer)) {
      const listing: Listing | undefined = await feed.find(viewer, id);
      if (listing) return placed(feed, listing, this.today());
    }
    return undefined;
  }

  private async open(viewer: Principal, id: string): Promise<Placed> {
    const found = await this.find(viewer, id);
    if (!found) throw new NotFoundError(`Your inbox has no item "${id}". Someone may have dealt with it.`);
    return found;
  }

  private async itemsOf(shown: readonly Placed[]): Promise<InboxItem[]> {
    const handlings = await this.handlings.of(shown.map(({ listing }) => listing));
    return Promise.all(shown.map((each) => itemOf(each, handlings.get(each.listing.id))));
  }
}
