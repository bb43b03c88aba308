import type { AuditStore } from '../engine/audit-store.js';
import { inBatches } from '../support/iterate.js';
import type { Feed, Listing } from './feed.js';
import type { Task } from './task.js';
import type { Tasks } from './tasks.js';

const TASKS_AT_ONCE = 100;

interface Places {
  readonly audits: AuditStore;
  readonly hasMonitor: (name: string) => Promise<boolean>;
}

/** A task outlives a removed monitor and a purged audit, and its link must still open. */
async function listingsOf({ audits, hasMonitor }: Places, tasks: readonly Task[]): Promise<Listing[]> {
  const ids = [...new Set(tasks.flatMap(({ auditIds }) => auditIds.slice(0, 1)))];
  const kept = new Set((await audits.audits.getMany(ids)).map((audit) => audit?.id));
  async function linkOf({ id, source, subject, auditIds: [auditId = ''] }: Task): Promise<string> {
    if (source === 'monitor' && (await hasMonitor(subject))) return `/monitors/${subject}`;
    return kept.has(auditId) ? `/audits/${auditId}` : `/inbox/${id}`;
  }
  return Promise.all(
    tasks.map(async (task) => ({ ...task, link: await linkOf(task), position: task.id, handling: task })),
  );
}

/** What audits, or else monitors, have found. */
export function taskFeed(source: 'audit' | 'monitor', tasks: Tasks, places: Places): Feed {
  const isOwn = (task: Task): boolean => (task.source === 'monitor') === (source === 'monitor');
  return {
    source,
    leastRole: 'officer',
    async *list(_viewer, after) {
      for await (const batch of inBatches(tasks.unfinished(after), TASKS_AT_ONCE))
        yield* await listingsOf(places, batch.filter(isOwn));
    },
    async find(_viewer, id) {
      const task = await tasks.find(id);
      return task && isOwn(task) ? (await listingsOf(places, [task]))[0] : undefined;
    },
    change: (id, change, actor) => tasks.change(id, change, actor),
  };
}
