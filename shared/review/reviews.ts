import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  caseResultSchema,
  concernsAbout,
  isDecisionAudit,
  type CaseResult,
} from '../audits/counterfactual/index.js';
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
  caseFiles,
  isReviewable,
  openCase,
  refOf,
  reviewableAudit,
  withSpec,
  type CaseFile,
  type DecisionAudit,
} from './case-file.js';
import { CaseIndex } from './case-index.js';
import { Decisions } from './decisions.js';
import { Dockets, type Docket } from './dockets.js';
import { isSameCase, standingOf, standingsOf, type SignedOff, type Step } from './history.js';
import { decisionFor, eventFor, queueEntryFor, UNREVIEWED } from './placement.js';
import { ReviewQueue } from './queue.js';
import { isUnaudited, setAsideFor, setAsidesSchema, type SetAsides } from './set-aside.js';

/** Written before a step and deleted once all that follows from it is, so that a crash between loses nothing. */
const intentSchema = z.object({ auditId: z.string(), index: z.int(), at: z.number() });

const withId = z.object({ id: z.string() });

const CASES_PER_WRITE = 250;
/** No request takes this long, so an older intent has no writer left. */
const INTENT_LIFETIME_MS = 5 * 60_000;

/** Told, at least once, when a decision on a case's application has become final. */
export type SignOffListener = (file: CaseFile, signedOff: SignedOff, corrects: boolean) => Promise<void>;

/** Each case's history of human decisions, and the queue and the list of decisions that follow from it. */
export class Reviews {
  readonly dockets: Dockets;
  readonly queue: ReviewQueue;
  readonly decisions: Decisions;
  readonly index: CaseIndex;
  /** By audit. */
  readonly setAsides: Collection<SetAsides>;
  private readonly intents: Collection<z.infer<typeof intentSchema>>;
  private readonly listeners: SignOffListener[] = [];

  constructor(
    private readonly runtime: Pick<Runtime, 'records' | 'clock'>,
    private readonly audits: AuditStore,
    private readonly evidence: Evidence,
    timeZone: string,
  ) {
    const { records } = runtime;
    this.dockets = new Dockets(records);
    this.queue = new ReviewQueue(records);
    this.decisions = new Decisions(records, timeZone);
    this.index = new CaseIndex(records);
    this.setAsides = new Collection(records, 'review-set-asides', setAsidesSchema);
    this.intents = new Collection(records, 'review-intents', intentSchema);
  }

  listen(listener: SignOffListener): void {
    this.listeners.push(listener);
  }

  /** An escalated case need not wait for the rest of its batch. */
  async onResult(audit: Audit, record: TaskRecord): Promise<void> {
    if (!isReviewable(audit)) return;
    const result = caseResultSchema.parse(record.result);
    if (result.verdict === 'unconfirmed' || concernsAbout(result).length === 0 || isUnaudited(result)) return;
    const opened = await withSpec(this.audits, audit);
    if (opened) await this.enqueue(opened, [result]);
  }

  async onEnd(audit: Audit): Promise<void> {
    // A test run can be found, but a monitor's or a trial's run is about no one.
    if (!isDecisionAudit(audit) || audit.tags.purpose !== undefined) return;
    const opened = await withSpec(this.audits, audit);
    for await (const results of this.resultsOf(audit.id))
      await (opened ? this.enqueue(opened, results) : this.index.add(audit.id, results));
  }

  /** In batches that one write can take. */
  async *resultsOf(auditId: string): AsyncGenerator<CaseResult[]> {
    for await (const records of inBatches(this.audits.results(auditId).values(), CASES_PER_WRITE))
      yield records.map(({ result }) => caseResultSchema.parse(result));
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

  history(auditId: string, index: number): Promise<Step[]> {
    return this.dockets.history(auditId, index);
  }

  /** Adds a step, unless anything has happened since `seen` was read. Of two at once, one wins. */
  async append(file: CaseFile, seen: Docket, step: Step): Promise<Docket | undefined> {
    const intent = `${file.audit.id}/${randomUUID()}`;
    await this.intents.insert(intent, { ...refOf(file), at: this.runtime.clock.now() });
    const docket = await this.dockets.append(file, seen, step);
    await this.index.add(file.audit.id, [file.result]);
    const files = await this.settleLinked(file);
    if (docket) await this.announce(files, docket);
    await this.intents.delete(intent);
    return docket;
  }

  /** Finishes what any crash left half done. */
  async repair(): Promise<void> {
    for await (const { key, value } of this.intents.scan()) {
      const isAbandoned = this.runtime.clock.now() - value.at > INTENT_LIFETIME_MS;
      if (await this.audits.results(value.auditId).get(indexKey(value.index))) {
        const file = await openCase(this.audits, value.auditId, value.index);
        const files = await this.settleLinked(file);
        if (isAbandoned)
          await this.announce(files, await this.dockets.read(file), { whateverCameLast: true });
      }
      if (isAbandoned) await this.intents.delete(key);
    }
  }

  /** What was worked out for a case on request, such as an explanation, kept so that it is paid for once. */
  notes<T>(auditId: string, schema: z.ZodType<T>): Collection<T> {
    return new Collection(this.runtime.records, `review/${auditId}/notes`, schema);
  }

  async remove(audit: Audit): Promise<void> {
    const { id: auditId } = audit;
    const histories = this.dockets.histories(auditId);
    const opened = await withSpec(this.audits, audit);
    for await (const { key, value } of histories.scan()) {
      await this.decisions.replace(
        value.history.map(({ at }) => ({ at, auditId, index: Number(key) })),
        undefined,
      );
      const record = await this.audits.results(auditId).get(key);
      if (opened && record) await this.dockets.unlink(opened, caseResultSchema.parse(record.result));
    }
    if (opened) await this.queue.remove(opened);
    if (isDecisionAudit(audit))
      for await (const results of this.resultsOf(auditId)) await this.index.remove(auditId, results);
    await this.setAsides.delete(auditId);
    for (const part of [this.notes(auditId, z.unknown()), this.namedCases(auditId), histories])
      await part.clear();
  }

  /** Takes out of the queue those of these cases that were retried or dismissed. */
  async clearSetAside(of: DecisionAudit, results: readonly CaseResult[]): Promise<void> {
    const unaudited = results.filter(isUnaudited);
    const acts = unaudited.length > 0 ? await this.setAsides.get(of.audit.id) : undefined;
    const covered = unaudited.filter((result) => setAsideFor(result, acts));
    if (covered.length === 0) return;
    const files = await caseFiles(this.audits, of, covered);
    await this.queue.move(
      files.flatMap((file) => queueEntryFor(file, UNREVIEWED) ?? []),
      undefined,
    );
  }

  /** It goes on until the docket has stood still, so a slow writer cannot leave an older state behind. */
  async settle(file: CaseFile): Promise<Docket> {
    const { audit, result } = file;
    for (let settled: number | undefined; ;) {
      const docket = await this.dockets.read(file);
      const { history, version, isReplaced } = docket;
      if (version === settled || history.length === 0) return docket;
      const [standings, standing] = [standingsOf(history), standingOf(history)];
      const places = standings.flatMap((each) => queueEntryFor(file, each) ?? []);
      await this.evidence.record(
        audit.id,
        history.map((step, position) => eventFor(result, step, position)),
      );
      await this.queue.move(places, isReplaced ? undefined : queueEntryFor(file, standing));
      await this.decisions.replace(
        standings.flatMap((each) => decisionFor(file, each) ?? []),
        isReplaced ? undefined : decisionFor(file, standing),
      );
      settled = version;
    }
  }

  /** Settles a case and those whose place it took, and resolves to them all. */
  private async settleLinked(file: CaseFile): Promise<CaseFile[]> {
    const { application } = await this.settle(file);
    const files = [file];
    for (const other of application?.others.filter((each) => !isSameCase(each, refOf(file))) ?? []) {
      const linked = await openCase(this.audits, other.auditId, other.index);
      await this.settle(linked);
      files.push(linked);
    }
    return files;
  }

  private async announce(
    files: readonly CaseFile[],
    { history, application, elsewhere }: Docket,
    { whateverCameLast = false } = {},
  ): Promise<void> {
    const { signOff, finalAt } = standingOf(history);
    const signedOff = application?.signedOff;
    const isNews = whateverCameLast || history.at(-1)?.type !== 'notice';
    if (!isNews || !signOff || finalAt === undefined || !signedOff?.final) return;
    // Agreeing with another audit changes nothing for the others.
    for (const file of elsewhere ? files.slice(0, 1) : files)
      for (const listener of this.listeners) await listener(file, signedOff, signOff.corrects);
  }

  private async enqueue(of: DecisionAudit, results: readonly CaseResult[]): Promise<void> {
    const { audit } = of;
    const files = await caseFiles(this.audits, of, results);
    const entries = files.flatMap((file) => queueEntryFor(file, UNREVIEWED) ?? []);
    const named = results.filter(({ id, index }) => id !== String(index + 1));
    await Promise.all([
      this.queue.add(entries),
      this.index.add(audit.id, results),
      named.length > 0 && this.namedCases(audit.id).putMany(named.map(({ id, index }) => [id, index])),
    ]);
    // A case may have been escalated in one round, and have failed in the next.
    const overtaken = entries.filter(({ stage }) => stage === 'unaudited');
    if (overtaken.length > 0)
      await this.queue.move(
        overtaken.map((entry) => ({ ...entry, stage: 'escalated' })),
        undefined,
      );
    // Looking only after the write leaves no moment in which a sign-off or a dismissal could be missed.
    await this.clearSetAside(of, results);
    const reviews = await this.dockets
      .histories(audit.id)
      .getMany(results.map(({ index }) => indexKey(index)));
    for (const file of files.filter((_, position) => reviews[position])) await this.settle(file);
  }

  /** The index of each case whose id is not its row number. */
  private namedCases(auditId: string): Collection<number> {
    return new Collection(this.runtime.records, `review/${auditId}/names`, z.int());
  }
}
