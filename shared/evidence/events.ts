import { z } from 'zod';
import { inBatches } from '../support/iterate.js';
import { Draft, type Log } from './log.js';

/** Something that happened after an audit's own record: a sign-off, a notice, a hold. */
export const eventSchema = z.object({
  /** Unique within its log. An event that is recorded twice is logged once. */
  id: z.string(),
  type: z.string(),
  at: z.iso.datetime(),
  facts: z.record(z.string(), z.unknown()),
  content: z.unknown().optional(),
  /** Whether the retention period starts again from this event, as it does from a decision or a notice. */
  restartsRetention: z.boolean().optional(),
});
export type EvidenceEvent = z.infer<typeof eventSchema>;

const EVENTS_PER_PART = 50;

/** Chains on the events that the log does not yet hold, in order of time. */
export async function appendEvents(log: Log, events: readonly EvidenceEvent[]): Promise<void> {
  const distinct = [...new Map(events.map((event) => [event.id, event])).values()];
  distinct.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  for await (const batch of inBatches(distinct, EVENTS_PER_PART)) {
    while (!(await tryAppend(log, batch)));
  }
}

async function tryAppend(log: Log, events: readonly EvidenceEvent[]): Promise<boolean> {
  const last = await log.lastPart();
  const held = await log.holds(
    events.map(({ id }) => id),
    last,
  );
  const fresh = events.filter((_, index) => !held[index]);
  const [first] = fresh;
  if (!first) return true;

  const draft = new Draft(log.id, last);
  let activeAt = last?.activeAt ?? first.at;
  for (const { type, at, facts, content, restartsRetention } of fresh) {
    draft.add({ type, facts: { at, ...facts }, content });
    if (restartsRetention && at > activeAt) activeAt = at;
  }
  return (await log.commit(draft, { activeAt, events: fresh.map(({ id }) => id) })) !== undefined;
}
