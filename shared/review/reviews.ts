import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { caseResultSchema, concernsAbout, type CaseResult } from '../audits/counterfactual/index.js';
import type { AuditStore } from '../engine/audit-store.js';
import type { Audit } from '../engine/audit.js';
import type { TaskRecord } from '../engine/task-record.js';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { NotFoundError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { inBatches } from '../support/iterate.js';
import type { Evidence } from '../evidence/evidence.js';
import {
  isReviewable,
  openCase,
  reviewableAudit,
  withSpec,
  type CaseFile,
  type DecisionAudit,
} from './case-file.js';
import { Decisions } from './decisions.js';
import { standingOf, standingsOf, stepSchema, type Step } from './history.js';
import { decisionFor, eventFor, queueEntryFor, UNREVIEWED } from './placement.js';
import { ReviewQueue } from './queue.js';

const reviewSchema = z.object({ format: z.literal(1), history: z.array(stepSchema) });

/** Written before a step and deleted once all that follows from it is, so that a crash between loses nothing. */
const intentSchema = z.object({ auditId: z.string(), index: z.int(), at: z.number() });

const withId = z.object({ id: z.string() });

const CASES_PER_WRITE = 250;
/** No request takes this long, so an older intent has no writer left. */
const INTENT_LIFETIME_MS = 5 * 60_000;

/** Each case's history of human decisions, and the queue and the list of decisions that follow from it. */
export class Reviews {
  readonly queue: ReviewQueue;
  readonly decisions: Decisions;
  private readonly intents: Collection<z.infer<typeof intentSchema>>;

  constructor(
    private readonly runtime: Pick<Runtime, 'records' | 'clock'>,
    private readonly audits: AuditStore,
    private readonly evidence: Evidence,
  ) {
    this.queue = new ReviewQueue(runtime.records);
    this.decisions = new Decisions(runtime.records);
    this.intents = new Collection(runtime.records, 'review-intents', intentSchema);
  }

  /** An escalated case need not wait for the rest of its batch. */
  async onResult(audit: Audit, record: TaskRecord): Promise<void> {
    if (!isReviewable(audit)) return;
    const result = caseResultSchema.parse(record.result);
    if (result.verdict === 'unconfirmed' || concernsAbout(result).length === 0) return;
    const opened = await withSpec(this.audits, audit);
    if (opened) await this.enqueue(opened, [result]);
  }

  async onEnd(audit: Audit): Promise<void> {
    const opened = await withSpec(this.audits, audit);
    if (!opened) return;
    for await (const records of inBatches(this.audits.results(audit.id).values(), CASES_PER_WRITE)) {
      await this.enqueue(
        opened,
        records.map(({ result }) => caseResultSchema.parse(result)),
      );
    }
  }

  /** The place of a case in its audit's input. */
  async indexOf(auditId: string, caseId: string): Promise<number> {
    await reviewableAudit(this.audits, auditId);
    const items = this.audits.items(auditId);
    const known = await this.namedCases(auditId).get(caseId);
    if (known !== undefined) return known;
    const row = /^[1-9]\d{0,8}$/.test(caseId) ? await items.get(indexKey(Number(caseId) - 1)) : undefined;
    if (withId.safeParse(row).data?.id === caseId) return Number(caseId) - 1;

    // Names are indexed as their cases join the queue, which is not over until the audit's end is handled.
    if (await this.audits.watches.get(auditId)) {
      for await (const { key, value } of items.scan())
        if (withId.parse(value).id === caseId) return Number(key);
    }
    throw new NotFoundError(`Audit ${auditId} has no audited case "${caseId}".`);
  }

  async history(auditId: string, index: number): Promise<Step[]> {
    return (await this.histories(auditId).get(indexKey(index)))?.history ?? [];
  }

  /** Adds a step to `history`, and says whether that was still the whole history. Of two at once, one is. */
  async append(file: CaseFile, history: readonly Step[], step: Step): Promise<boolean> {
    const [auditId, index] = [file.audit.id, file.result.index];
    const intent = `${auditId}/${randomUUID()}`;
    await this.intents.insert(intent, { auditId, index, at: this.runtime.clock.now() });
    const steps = [...history, step];
    const won = await this.histories(auditId).put(
      indexKey(index),
      { format: 1, history: steps },
      steps.length,
    );
    await this.settle(file);
    await this.intents.delete(intent);
    return won;
  }

  /** Finishes what any crash left half done. */
  async repair(): Promise<void> {
    for await (const { key, value } of this.intents.scan()) {
      const exists = (await this.audits.results(value.auditId).get(indexKey(value.index))) !== undefined;
      if (exists) await this.settle(await openCase(this.audits, value.auditId, value.index));
      if (this.runtime.clock.now() - value.at > INTENT_LIFETIME_MS) await this.intents.delete(key);
    }
  }

  /** What was worked out for a case on request, such as an explanation, kept so that it is paid for once. */
  notes<T>(auditId: string, schema: z.ZodType<T>): Collection<T> {
    return new Collection(this.runtime.records, `review/${auditId}/notes`, schema);
  }

  async remove(audit: Audit): Promise<void> {
    const { id: auditId } = audit;
    for await (const { key, value } of this.histories(auditId).scan()) {
      await this.decisions.replace(
        value.history.map(({ at }) => ({ at, auditId, index: Number(key) })),
        undefined,
      );
    }
    const opened = await withSpec(this.audits, audit);
    if (opened) await this.queue.remove(opened);
    for (const part of [this.notes(auditId, z.unknown()), this.namedCases(auditId), this.histories(auditId)])
      await part.clear();
  }

  private async enqueue(of: DecisionAudit, results: readonly CaseResult[]): Promise<void> {
    const { audit } = of;
    const named = results.filter(({ id, index }) => id !== String(index + 1));
    await Promise.all([
      this.queue.add(results.flatMap((result) => queueEntryFor({ ...of, result }, UNREVIEWED) ?? [])),
      named.length > 0 && this.namedCases(audit.id).putMany(named.map(({ id, index }) => [id, index])),
    ]);
    // Looking only after the write leaves no moment in which a sign-off could be missed.
    const reviews = await this.histories(audit.id).getMany(results.map(({ index }) => indexKey(index)));
    for (const { index } of results.filter((_, position) => reviews[position])) {
      await this.settle(await openCase(this.audits, audit.id, index));
    }
  }

  /** It goes on until the history has stood still, so a slow writer cannot leave an older state behind. */
  private async settle(file: CaseFile): Promise<void> {
    const { audit, result } = file;
    for (let settled = 0; ;) {
      const history = await this.history(audit.id, result.index);
      if (history.length === settled) return;
      const [standings, standing] = [standingsOf(history), standingOf(history)];
      const places = standings.flatMap((each) => queueEntryFor(file, each) ?? []);
      await this.evidence.record(
        audit.id,
        history.map((step, position) => eventFor(result, step, position)),
      );
      await this.queue.move(places, queueEntryFor(file, standing));
      await this.decisions.replace(
        standings.flatMap((each) => decisionFor(file, each) ?? []),
        decisionFor(file, standing),
      );
      settled = history.length;
    }
  }

  private histories(auditId: string): Collection<z.infer<typeof reviewSchema>> {
    return new Collection(this.runtime.records, `review/${auditId}/histories`, reviewSchema);
  }

  /** The index of each case whose id is not its row number. */
  private namedCases(auditId: string): Collection<number> {
    return new Collection(this.runtime.records, `review/${auditId}/names`, z.int());
  }
}
