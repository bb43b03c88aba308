import { z } from 'zod';
import { isProcedure1 } from '../audits/common/procedure.js';
import { hasEnded } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { addDays, dayOf } from '../support/dates.js';
import { openCase, withSpec, type DecisionAudit } from './case-file.js';
import { standingsOf } from './history.js';
import type { Reviews } from './reviews.js';

interface Parts {
  readonly runtime: Runtime;
  readonly engine: Engine;
  readonly reviews: Reviews;
}

const progressSchema = z.object({ format: z.literal(1), after: z.string().optional(), done: z.boolean() });
const KEY = 'linked-cases';

/** The first release queued a counteroffer's notice this long after its sign-off. */
const RELEASED_COUNTEROFFER_DAYS = 90;

/**
 * Indexes and links the cases that the first release stored, and mends their counteroffers' deadlines. It stops
 * between audits when its time is up, and goes on from there when next called.
 */
export async function upgradeReviews(parts: Parts, allowedMs: number): Promise<boolean> {
  const { runtime, engine } = parts;
  const progress = new Collection(runtime.records, 'review-upgrades', progressSchema);
  const { after, done = false } = (await progress.get(KEY)) ?? {};
  if (done) return true;
  const stopAt = runtime.clock.now() + allowedMs;
  for await (const audit of engine.store.audits.values({ after })) {
    const of = await withSpec(engine.store, audit);
    const isReleased = of !== undefined && isProcedure1(of.spec);
    if (isReleased) await upgradeAudit(parts, of);
    const isLate = runtime.clock.now() > stopAt;
    if (isReleased || isLate) await progress.putMany([[KEY, { format: 1, after: audit.id, done: false }]]);
    if (isLate) return false;
  }
  await progress.putMany([[KEY, { format: 1, done: true }]]);
  return true;
}

async function upgradeAudit({ reviews, engine }: Parts, { audit }: DecisionAudit): Promise<void> {
  for await (const { key, value } of reviews.dockets.histories(audit.id).scan()) {
    const place = { stage: 'notice-due', auditId: audit.id, index: Number(key) } as const;
    const late = standingsOf(value.history).flatMap(({ signOff, finalAt }) =>
      signOff?.decision === 'counteroffer' && finalAt !== undefined
        ? [{ ...place, dueOn: addDays(dayOf(finalAt), RELEASED_COUNTEROFFER_DAYS) }]
        : [],
    );
    const file = await openCase(engine.store, audit.id, place.index);
    await reviews.dockets.linkOlder(file, value.history);
    if (late.length === 0) continue;
    await reviews.queue.move(late, undefined);
    await reviews.settle(file);
  }
  if (hasEnded(audit)) await reviews.onEnd(audit);
}
