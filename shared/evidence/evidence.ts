import { z } from 'zod';
import type { AuditStore } from '../engine/audit-store.js';
import { hasEnded, type Audit } from '../engine/audit.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { ConflictError, NotFoundError } from '../support/errors.js';
import { collect } from '../support/iterate.js';
import { appendEvents, eventSchema, type EvidenceEvent } from './events.js';
import { Log, type Part } from './log.js';
import { seal } from './seal.js';
import { Turns } from './turns.js';

/** Who did something: the name that they signed, and the key or login that they used. */
export const actorSchema = z.object({
  by: z.string(),
  account: z.string(),
  /** The account's own name, where it signed for somebody else. */
  accountName: z.string().optional(),
  /** The person behind the account, where that is not the account itself. */
  person: z.string().optional(),
});
export type Actor = z.infer<typeof actorSchema>;

export type Act = Actor & { readonly reason: string };

export const actSchema = actorSchema.extend({ at: z.iso.datetime(), reason: z.string() });

/** Outlives its audit. Holds and the purge share one record, so that of a hold and a purge only one can win. */
const custodySchema = z.object({
  format: z.literal(1),
  id: z.string(),
  kind: z.string(),
  createdAt: z.iso.datetime(),
  holds: z.array(actSchema.extend({ name: z.string() })),
  purge: actSchema.extend({ early: z.boolean(), entries: z.int(), head: z.string() }).optional(),
});
export type Custody = z.infer<typeof custodySchema>;

export const PURGE_LOG = 'purges';
export const IMAGE_RATINGS_LOG = 'ratings';
export const CHANGE_LOG = 'changes';

/** The logs that belong to no audit. Every export of a period holds them whole. */
export const COMMON_LOGS: readonly string[] = [PURGE_LOG, CHANGE_LOG, IMAGE_RATINGS_LOG];

/** A guest was promised that no history is kept, and sealed evidence could not be taken back. */
export const leavesEvidence = ({ tags }: Audit): boolean => tags.temporary === undefined;

/** Each audit's log: sealed when the audit ends, with later events chained on. */
export class Evidence {
  /** Keyed by audit, and so in order of time. */
  readonly custody: Collection<Custody>;
  private readonly turns = new Turns();

  constructor(
    readonly runtime: Runtime,
    readonly audits: AuditStore,
  ) {
    this.custody = new Collection(runtime.records, 'evidence-custody', custodySchema);
  }

  log(id: string): Log {
    return new Log(this.runtime, id);
  }

  /** Throws `NotFoundError` for an audit that never was. */
  async custodyOf(id: string): Promise<Custody> {
    return (await this.custody.get(id)) ?? this.takeCustody(await this.audits.get(id));
  }

  async seal(audit: Audit): Promise<void> {
    if (!leavesEvidence(audit) || (await this.takeCustody(audit)).purge) return;
    await seal({ runtime: this.runtime, store: this.audits }, audit, this.log(audit.id));
    await this.appendWithWaiting(audit.id, []);
  }

  /** Adds events to an audit's log. Until it is sealed they wait, as workers never contend for the chain. */
  async record(auditId: string, events: readonly EvidenceEvent[]): Promise<void> {
    if (!(await this.isSealed(auditId))) {
      await this.waiting(auditId).putMany(events.map((event) => [event.id, event]));
      // Sealing may have ended meanwhile, and missed them.
      if (!(await this.isSealed(auditId))) return;
    }
    await this.appendWithWaiting(auditId, events);
  }

  /** The end of an audit's log, with all that has happened in it. It is `undefined` while the audit runs. */
  async complete(auditId: string): Promise<Part | undefined> {
    if (await this.isSealed(auditId)) await this.appendWithWaiting(auditId, []);
    else {
      const audit = await this.audits.get(auditId);
      if (!hasEnded(audit)) return undefined;
      await this.seal(audit);
    }
    return this.log(auditId).lastPart();
  }

  async remove(auditId: string): Promise<void> {
    await this.waiting(auditId).clear();
    await this.log(auditId).remove();
  }

  private takeCustody(audit: Audit): Promise<Custody> {
    const { id, kind, createdAt } = audit;
    if (!leavesEvidence(audit)) throw new ConflictError(`Audit ${id} is temporary, and has no evidence.`);
    return this.custody.keepFirst(id, { format: 1, id, kind, createdAt, holds: [] });
  }

  private async isSealed(auditId: string): Promise<boolean> {
    const last = await this.log(auditId).lastPart();
    return last !== undefined && !last.sealing;
  }

  private appendWithWaiting(auditId: string, events: readonly EvidenceEvent[]): Promise<void> {
    // The log would stay sound without turns, but each writer that lost a race would sign and store again.
    return this.turns.take(auditId, async () => {
      const waiting = this.waiting(auditId);
      const earlier = await collect(waiting.values());
      await appendEvents(this.log(auditId), [...earlier, ...events]);
      if (earlier.length > 0) await waiting.delete(...earlier.map(({ id }) => id));
    });
  }

  private waiting(auditId: string): Collection<EvidenceEvent> {
    return new Collection(this.runtime.records, `evidence/${auditId}/waiting`, eventSchema);
  }
}

export function refusePurged({ id, purge }: Custody): void {
  if (purge) throw new NotFoundError(`Audit ${id} was purged on ${purge.at.slice(0, 10)} by ${purge.by}.`);
}
