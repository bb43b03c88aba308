import { z } from 'zod';
import { hasEnded } from '../engine/audit.js';
import { Collection, type Page } from '../runtime/ports/collection.js';
import { ConflictError, NotFoundError } from '../support/errors.js';
import { allEnded, inBatches, required } from '../support/iterate.js';
import { listed } from '../support/wording.js';
import { addMonths, dayOf } from '../support/dates.js';
import { startOf } from './entry.js';
import { appendEvents, type EvidenceEvent } from './events.js';
import { actSchema, PURGE_LOG, refusePurged, type Act, type Custody, type Evidence } from './evidence.js';

export const retentionViewSchema = z.object({
  id: z.string(),
  kind: z.string(),
  createdAt: z.string(),
  sealed: z.boolean(),
  /** Where the log ends at present. */
  entries: z.int(),
  head: z.string().nullable(),
  /** The last day on which it must be kept. It is `null` while the audit runs, and once it is purged. */
  retainUntil: z.string().nullable(),
  holds: z.array(actSchema.extend({ name: z.string() })),
  purge: actSchema.extend({ early: z.boolean() }).optional(),
});
export type RetentionView = z.infer<typeof retentionViewSchema>;

/** Bounds the work of one request for expired audits. */
const AUDITS_LOOKED_AT = 200;
export const MOST_PURGED_AT_ONCE = 20;

/** How long evidence is kept, and the only way that it is ever deleted. */
export class Retention {
  /** Purges that have begun. One that is cut short is finished by the next tick. */
  private readonly purging: Collection<true>;

  constructor(
    private readonly evidence: Evidence,
    private readonly months: number,
    /** Deletes all that is held of these audits outside their evidence. It must be safe to repeat. */
    private readonly removeElsewhere: (auditIds: readonly string[]) => Promise<void>,
  ) {
    this.purging = new Collection(evidence.runtime.records, 'evidence-purging', z.literal(true));
  }

  async view(id: string): Promise<RetentionView> {
    const custody = await this.evidence.custodyOf(id);
    const last = await this.evidence.log(id).lastPart();
    const sealed = last !== undefined && !last.sealing && !custody.purge;
    const { entries, head } = custody.purge ?? last ?? { entries: 0, head: null };
    const retainUntil = sealed ? addMonths(dayOf(last.activeAt), this.months) : null;
    return retentionViewSchema.parse({ ...custody, sealed, entries, head, retainUntil });
  }

  /** One page of the audits past their retention period, those on hold included. */
  async expired(after?: string): Promise<Page<RetentionView>> {
    const today = dayOf(this.now());
    const page = await this.evidence.custody.list({ after, limit: AUDITS_LOOKED_AT });
    const old = page.filter(({ value }) => addMonths(dayOf(value.createdAt), this.months) < today);
    const views = await Promise.all(old.filter(({ value }) => !value.purge).map(({ key }) => this.view(key)));
    return {
      items: views.filter(({ retainUntil }) => retainUntil !== null && retainUntil < today),
      nextCursor: old.length === AUDITS_LOOKED_AT ? (old.at(-1)?.key ?? null) : null,
    };
  }

  /** Placing a hold of the same name again changes nothing. */
  async hold(id: string, name: string, act: Act): Promise<RetentionView> {
    const at = this.now();
    const { holds } = await this.change(id, (custody) => {
      refusePurged(custody);
      if (custody.holds.some((hold) => hold.name === name)) return undefined;
      return { ...custody, holds: [...custody.holds, { name, ...act, at }] };
    });
    for (const hold of holds.filter((each) => each.name === name)) await this.logHold(id, 'hold', hold, hold);
    return this.view(id);
  }

  /** It is logged first, so that no crash leaves a hold lifted in secret. */
  async release(id: string, name: string, act: Act): Promise<RetentionView> {
    const hold = (await this.evidence.custodyOf(id)).holds.find((each) => each.name === name);
    if (!hold) throw new NotFoundError(`Audit ${id} has no hold named "${name}".`);
    await this.logHold(id, 'release', hold, { ...act, at: this.now() });
    await this.change(id, (custody) => ({
      ...custody,
      holds: custody.holds.filter((each) => each.name !== name),
    }));
    return this.view(id);
  }

  /** `early` allows it within the retention period. Nothing allows it under a hold. */
  async purge(id: string, act: Act, early: boolean): Promise<RetentionView> {
    await this.begin(id, act, early);
    await this.finish([id]);
    return this.view(id);
  }

  /** For audits past their retention period. It stops at the first that is refused, and purges those before it. */
  async purgeExpired(ids: readonly string[], act: Act): Promise<RetentionView[]> {
    const begun: string[] = [];
    try {
      for (const id of new Set(ids)) {
        await this.begin(id, act, false);
        begun.push(id);
      }
    } finally {
      await this.finish(begun);
    }
    return Promise.all(begun.map((id) => this.view(id)));
  }

  async finishPurges(): Promise<void> {
    for await (const batch of inBatches(this.purging.scan(), MOST_PURGED_AT_ONCE)) {
      const custodies = await this.evidence.custody.getMany(batch.map(({ key }) => key));
      await this.finish(custodies.flatMap((custody) => (custody?.purge ? custody.id : [])));
    }
  }

  private async begin(id: string, act: Act, mayBeEarly: boolean): Promise<void> {
    if ((await this.evidence.custodyOf(id)).purge) return;
    const audit = await this.evidence.audits.audits.get(id);
    if (audit && !hasEnded(audit)) throw new ConflictError(`Audit ${id} has not ended. Cancel it first.`);
    const { entries, head } = (await this.evidence.complete(id)) ?? startOf(id);
    const { retainUntil, ...view } = await this.view(id);
    const at = this.now();
    const early = retainUntil === null || dayOf(at) <= retainUntil;
    refuseHeld(view);
    if (early && !mayBeEarly) {
      throw new ConflictError(
        `Audit ${id} must be kept until ${retainUntil ?? 'later'}. To purge it sooner, give --early (in the API, "early": true).`,
      );
    }
    await this.purging.insert(id, true);
    await this.change(id, (custody) => {
      refuseHeld(custody);
      return custody.purge ? undefined : { ...custody, purge: { ...act, at, early, entries, head } };
    });
  }

  /** The purge is logged before anything is deleted. */
  private async finish(ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    const custodies = await Promise.all(ids.map((id) => this.evidence.custodyOf(id)));
    await appendEvents(this.evidence.log(PURGE_LOG), custodies.map(purgeEvent));
    await this.removeElsewhere(ids);
    await allEnded(ids.map((id) => this.evidence.remove(id)));
    // While another process reads the store, old copies stay in it, and the next tick tries again.
    if ((await this.evidence.runtime.records.scrub?.()) !== false) await this.purging.delete(...ids);
  }

  private logHold(
    id: string,
    type: string,
    hold: { name: string; at: string },
    act: Act & { at: string },
  ): Promise<void> {
    const { at, reason, ...actor } = actSchema.parse(act);
    const eventId = `${type}/${hold.at}/${hold.name}`;
    return this.evidence.record(id, [
      { id: eventId, type, at, facts: actor, content: { name: hold.name, reason } },
    ]);
  }

  private async change(id: string, change: (custody: Custody) => Custody | undefined): Promise<Custody> {
    const known = await this.evidence.custodyOf(id);
    return (await this.evidence.custody.update(id, (custody) => change(custody ?? known))) ?? known;
  }

  private now(): string {
    return new Date(this.evidence.runtime.clock.now()).toISOString();
  }
}

function purgeEvent({ id, kind, createdAt, purge }: Custody): EvidenceEvent {
  const { at, reason, ...facts } = required(purge, 'The purge');
  return { id, type: 'purge', at, facts: { audit: id, kind, createdAt, ...facts }, content: { reason } };
}

function refuseHeld({ id, holds }: Pick<Custody, 'id' | 'holds'>): void {
  if (holds.length === 0) return;
  throw new ConflictError(
    `Audit ${id} is under a legal hold: ${listed(holds.map(({ name }) => `"${name}"`))}.`,
  );
}
