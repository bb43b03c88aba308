import { isProcedure1 } from '../audits/common/procedure.js';
import { hasEnded, type Audit } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { Upgrade } from '../runtime/ports/upgrade.js';
import { addDays, dayOf } from '../support/dates.js';
import { openCase, withSpec, type DecisionAudit } from './case-file.js';
import { standingsOf } from './history.js';
import type { Reviews } from './reviews.js';

interface Parts {
  readonly runtime: Runtime;
  readonly engine: Engine;
  readonly reviews: Reviews;
}

/** The first release queued a counteroffer's notice this long after its sign-off. */
const RELEASED_COUNTEROFFER_DAYS = 90;

/** Indexes and links the cases that the first release stored, and mends their counteroffers' deadlines. */
export function reviewsUpgrade(parts: Parts): Upgrade<Audit> {
  const { store } = parts.engine;
  return new Upgrade(parts.runtime, 'linked-cases', store.audits, async (audit) => {
    const of = await withSpec(store, audit);
    const isReleased = of !== undefined && isProcedure1(of.spec);
    if (isReleased) await upgradeAudit(parts, of);
    return isReleased;
  });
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
