import type { Watch } from './audit-store.js';
import type { Audit } from './audit.js';
import type { EngineContext } from './context.js';
import { redrive } from './lifecycle.js';
import { removeAudit } from './prepare.js';

const MINUTE = 60_000;
/** Time for a submission to get from its write to its enqueue. */
const GRACE_MS = 2000;
/** How long an audit may stand still on a queue that cannot say whether it holds the audit's work. */
const PATIENCE_MS = 5 * MINUTE;
const STUCK_AFTER_MS = 30 * MINUTE;
/** A submission that wrote no audit in this long has died. */
const ORPHANED_AFTER_MS = 24 * 60 * MINUTE;

/** Drives every audit that has stopped moving. This closes each gap between a write and its enqueue. */
export async function sweep(context: EngineContext): Promise<void> {
  const { store, runtime } = context;
  const counts = { ActiveAudits: 0, PausedAudits: 0, StuckAudits: 0 };
  for await (const { key: id, value: watch } of store.watches.scan()) {
    const audit = await store.audits.get(id);
    if (audit === undefined) {
      if (runtime.clock.now() - watch.movedAt > ORPHANED_AFTER_MS) await removeAudit(context, id);
    } else if (audit.status === 'paused') {
      counts.PausedAudits++;
    } else {
      counts.ActiveAudits++;
      if ((await driveIfStill(context, audit, watch)) > STUCK_AFTER_MS) counts.StuckAudits++;
    }
  }
  for (const [name, count] of Object.entries(counts)) runtime.metrics.gauge(name, count);
}

/** Returns how long the audit has stood still. */
async function driveIfStill(context: EngineContext, audit: Audit, watch: Watch): Promise<number> {
  const { store, runtime } = context;
  const now = runtime.clock.now();
  const ended = audit.round && (await store.tally(audit.id, audit.round).read()).ended;
  const progress = `${audit.status}/${audit.round?.number ?? 0}/${ended ?? 0}`;
  const moved = progress !== watch.progress;
  const stillFor = moved ? 0 : now - watch.movedAt;
  if (moved) await store.changeWatch(audit.id, { progress, movedAt: now, nudges: 0 });

  const held = await runtime.queue.holds(audit.id);
  // Patience doubles, because an audit that is only waiting its turn gains nothing from copies of its tasks.
  const isLost =
    held === undefined ? stillFor >= PATIENCE_MS * 2 ** watch.nudges : !held && stillFor >= GRACE_MS;
  if (isLost) await store.changeWatch(audit.id, { nudges: watch.nudges + 1 });
  if (isLost || watch.parked) await redrive(context, audit);
  return stillFor;
}
