import { addDays } from '../support/dates.js';
import type { Feed, Listing } from './feed.js';
import { UNDATED_SOURCES } from './item.js';

const SOON_DAYS = 7;
const [DUE_SOON, DUE_LATER] = ['0', '9'];

/** `place` orders the whole inbox, and is its cursor: a band of urgency, then the position in the feed. */
export interface Placed {
  readonly feed: Feed;
  readonly listing: Listing;
  readonly place: string;
  readonly overdue: boolean;
}

function bandOf({ source }: Feed): string | undefined {
  const rank = UNDATED_SOURCES.findIndex((each) => each === source);
  return rank < 0 ? undefined : String(rank + 1);
}

export function placed(feed: Feed, listing: Listing, today: string): Placed {
  const band = bandOf(feed) ?? ((listing.due ?? '') <= addDays(today, SOON_DAYS) ? DUE_SOON : DUE_LATER);
  return { feed, listing, place: `${band}/${listing.position}`, overdue: (listing.due ?? today) < today };
}

export const byPlace = (a: Placed, b: Placed): number => (a.place < b.place ? -1 : 1);

/** Where a feed goes on from after a cursor, or `null` if all of it came before. */
export function resumeAt(feed: Feed, cursor: string | undefined, today: string): string | undefined | null {
  if (cursor === undefined) return undefined;
  const [own, band, position] = [bandOf(feed), cursor.charAt(0), cursor.slice(2)];
  if (own !== undefined) return own === band ? position : own > band ? undefined : null;
  // The tilde sorts after every item of that day.
  return band === DUE_SOON || band === DUE_LATER ? position : `${addDays(today, SOON_DAYS)}/~`;
}
