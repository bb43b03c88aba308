import { hasRole, mayRead, type Principal } from '../accounts/principal.js';
import type { AuditStore } from '../engine/audit-store.js';
import type { Audit } from '../engine/audit.js';
import { inBatches } from '../support/iterate.js';
import type { Feed, Listing } from './feed.js';

const PREFIX = 'paused.';
const AUDITS_AT_ONCE = 100;

/** Where the notes on an audit are kept, so that they go when it is purged. */
type ShelfOf = (auditId: string) => Listing['shelf'];

function listingOf(viewer: Principal, audit: Audit | undefined, shelfOf: ShelfOf): Listing | undefined {
  if (audit?.status !== 'paused' || 'temporary' in audit.tags || !mayRead(viewer, audit)) return undefined;
  const { id, label, models, tags, pauseReason = '' } = audit;
  const monitor = tags.purpose === 'monitor' && hasRole(viewer, 'officer') ? tags.monitor : undefined;
  return {
    id: PREFIX + id,
    position: id,
    title: monitor === undefined ? `Paused: ${label}` : `Monitor ${monitor} is paused`,
    subject: models[0] ?? label,
    detail: pauseReason,
    nextStep: `Mend the cause, then ${monitor === undefined ? 'resume the audit' : 'run the monitor again'}.`,
    link: monitor === undefined ? `/audits/${id}` : `/monitors/${monitor}`,
    example: 'example' in tags,
    shelf: shelfOf(id),
  };
}

/** Monitors' runs, trials and the judging of chats are audits too. Only one that has not ended has a watch. */
export const pausedFeed = (store: AuditStore, shelfOf: ShelfOf): Feed => ({
  source: 'paused',
  leastRole: 'submitter',
  async *list(viewer, after) {
    for await (const watches of inBatches(store.watches.scan({ after }), AUDITS_AT_ONCE)) {
      const audits = await store.audits.getMany(watches.map(({ key }) => key));
      yield* audits.flatMap((audit) => listingOf(viewer, audit, shelfOf) ?? []);
    }
  },
  find: async (viewer, id) =>
    id.startsWith(PREFIX)
      ? listingOf(viewer, await store.audits.get(id.slice(PREFIX.length)), shelfOf)
      : undefined,
});
