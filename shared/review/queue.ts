import { z } from 'zod';
import { caseVerdictSchema } from '../audits/counterfactual/index.js';
import { decisionNameSchema } from '../models/decision.js';
import { Collection, type Page } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { indexKey } from '../support/ids.js';
import { inBatches } from '../support/iterate.js';
import { addDays } from '../support/dates.js';
import { auditCompletedOn, type DecisionAudit } from './case-file.js';
import { answerDueOn } from './deadline.js';

/** In the order of the queue. A stage's position is in its keys, so a new one goes last. */
export const stageSchema = z.enum(['escalated', 'second-review', 'ready', 'notice-due', 'unaudited']);
export type Stage = z.infer<typeof stageSchema>;

const UNDECIDED: readonly Stage[] = ['escalated', 'second-review', 'ready', 'unaudited'];

export const queueEntrySchema = z.object({
  format: z.literal(1),
  stage: stageSchema,
  /** The day by which the applicant must be told. For a domain other than credit it only orders the queue. */
  dueOn: z.string(),
  auditId: z.string(),
  index: z.int(),
  caseId: z.string(),
  /** The audit's. */
  label: z.string(),
  example: z.boolean(),
  verdict: caseVerdictSchema,
  draft: decisionNameSchema.nullable(),
  /** The first reason for escalating it. */
  concern: z.string().nullable(),
  /** Equal for the cases that are one application. */
  application: z.string().optional(),
});
export type QueueEntry = z.infer<typeof queueEntrySchema>;

export type Place = Pick<QueueEntry, 'stage' | 'dueOn' | 'auditId' | 'index'>;

const stageCountSchema = z.object({
  count: z.int(),
  /** Counting stopped, so there are at least this many. */
  atLeast: z.boolean(),
  overdue: z.int(),
  /** Due today or in the next seven days. */
  dueSoon: z.int(),
});
type StageCount = z.infer<typeof stageCountSchema>;

export const queueCountsSchema = z.record(stageSchema, stageCountSchema);
export type QueueCounts = z.infer<typeof queueCountsSchema>;

export interface QueueFilter {
  /** Without one, every case that awaits a decision. */
  readonly stage?: Stage;
  readonly of?: DecisionAudit;
  readonly examples: boolean;
}

const COUNTED_UP_TO = 5000;
const SOON_DAYS = 7;
const KEYS_PER_DELETE = 250;

const prefixOf = (stage: Stage): string => `${stageSchema.options.indexOf(stage)}/`;
/** Also the cursor of a page that starts after this place. */
export const keyOf = ({ stage, dueOn, auditId, index }: Place): string =>
  `${prefixOf(stage)}${dueOn}/${auditId}/${indexKey(index)}`;

/** Open work alone, keyed in the order that it is to be done, so that a page costs the same at any size. */
export class ReviewQueue {
  private readonly entries: Collection<QueueEntry>;

  constructor(records: RecordStore) {
    this.entries = new Collection(records, 'review-queue', queueEntrySchema);
  }

  add(entries: readonly QueueEntry[]): Promise<void> {
    return this.entries.putMany(entries.map((entry) => [keyOf(entry), entry]));
  }

  /** Takes a case out of every place that it has had, but for the one that it has now. */
  async move(from: readonly Place[], to: QueueEntry | undefined): Promise<void> {
    const stale = new Set(from.map(keyOf));
    if (to) stale.delete(keyOf(to));
    if (to) await this.add([to]);
    await this.entries.delete(...stale);
  }

  async page(filter: QueueFilter, limit: number, cursor?: string): Promise<Page<QueueEntry>> {
    const items: QueueEntry[] = [];
    let last: string | null = null;
    for await (const entry of this.matching(filter, { after: cursor, limit: limit + 1 })) {
      if (items.length === limit) return { items, nextCursor: last };
      items.push(entry);
      last = keyOf(entry);
    }
    return { items, nextCursor: null };
  }

  async counts(filter: Omit<QueueFilter, 'stage'>, today: string): Promise<QueueCounts> {
    const soon = addDays(today, SOON_DAYS);
    const count = async (stage: Stage): Promise<[Stage, StageCount]> => {
      const counts = { count: 0, atLeast: false, overdue: 0, dueSoon: 0 };
      for await (const { dueOn } of this.matching({ ...filter, stage }, { limit: 1000 })) {
        counts.atLeast = counts.count === COUNTED_UP_TO;
        if (counts.atLeast) break;
        counts.count++;
        if (dueOn <= soon) counts[dueOn < today ? 'overdue' : 'dueSoon']++;
      }
      return [stage, counts];
    };
    return queueCountsSchema.parse(Object.fromEntries(await Promise.all(stageSchema.options.map(count))));
  }

  async remove(of: DecisionAudit): Promise<void> {
    for (const stage of stageSchema.options) {
      for await (const batch of inBatches(
        this.matching({ stage, of, examples: true }, {}),
        KEYS_PER_DELETE,
      )) {
        await this.entries.delete(...batch.map(keyOf));
      }
    }
  }

  private async *matching(
    { stage: only, of, examples }: QueueFilter,
    paging: { after?: string; limit?: number },
  ): AsyncGenerator<QueueEntry> {
    for (const stage of only ? [only] : UNDECIDED) {
      // Until they are decided, cases with no date of their own share one deadline, and so lie together.
      const lieTogether = of && stage !== 'notice-due' && of.spec.particulars?.completed === undefined;
      const within = lieTogether ? `${answerDueOn(auditCompletedOn(of))}/${of.audit.id}/` : '';
      const prefix = prefixOf(stage) + within;
      const after = paging.after?.startsWith(prefix) ? paging.after : undefined;
      if (after === undefined && paging.after !== undefined && paging.after > prefix) continue;
      for await (const entry of this.entries.values({ ...paging, prefix, after })) {
        if ((examples || !entry.example) && entry.auditId === (of?.audit.id ?? entry.auditId)) yield entry;
      }
    }
  }
}
