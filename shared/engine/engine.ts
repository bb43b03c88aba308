import { Governors } from '../models/governors.js';
import type { Message, MessageHandler } from '../runtime/ports/queue.js';
import { RecentCache } from '../support/recent-cache.js';
import { advance } from './advance.js';
import { AuditCache, loadKind, type OpenedAudit } from './audit-cache.js';
import type { AuditKind, AuditKinds } from './audit-kind.js';
import { AuditStore } from './audit-store.js';
import { hasEnded, type Audit } from './audit.js';
import type { EngineContext, EngineDependencies, EngineListener } from './context.js';
import { dryRun, type DryRun } from './forecast.js';
import { cancel, fail, pause, resume } from './lifecycle.js';
import { removeAudit } from './prepare.js';
import { reportHead, type ReportHead } from './report.js';
import { rerun, type Rerun } from './rerun.js';
import { abandonTask, runTask } from './run-task.js';
import { submit, type Submission } from './submit.js';
import { sweep } from './sweep.js';

const FIRST_POLL_MS = 5;
const LONGEST_POLL_MS = 250;

/** Runs audits of any kind. Every step is safe to repeat, as queues deliver twice, late and out of order. */
export class Engine<Kind extends AuditKind = AuditKind> implements MessageHandler {
  readonly store: AuditStore;
  readonly governors: Governors;
  private readonly listeners: EngineListener[] = [];
  private readonly context: EngineContext;
  private readonly kinds: AuditKinds<Kind>;

  constructor(dependencies: EngineDependencies<Kind>) {
    const { runtime, models, kinds } = dependencies;
    this.kinds = kinds;
    this.store = new AuditStore(runtime.records);
    this.governors = new Governors(models, runtime);
    this.context = {
      ...dependencies,
      store: this.store,
      governors: this.governors,
      listeners: this.listeners,
      cache: new AuditCache(this.store, kinds, runtime.clock),
      spentBudgets: new RecentCache(256),
      vigils: new RecentCache(64),
    };
  }

  /** Listeners are called in the order that they were added. */
  listen(listener: EngineListener): void {
    this.listeners.push(listener);
  }

  submit(submission: Submission): Promise<Audit> {
    return submit(this.context, submission);
  }

  rerun(request: Rerun): Promise<Audit> {
    return rerun(this.context, request);
  }

  dryRun(request: Parameters<typeof dryRun>[1]): Promise<DryRun> {
    return dryRun(this.context, request);
  }

  pause(id: string, reason: string): Promise<void> {
    return pause(this.context, id, reason);
  }

  resume(id: string): Promise<Audit> {
    return resume(this.context, id);
  }

  cancel(id: string): Promise<Audit> {
    return cancel(this.context, id);
  }

  /** Deletes an audit's inputs, exchanges and results, for good. */
  remove(id: string): Promise<void> {
    return removeAudit(this.context, id);
  }

  kind(name: string): Promise<Kind> {
    return loadKind(this.kinds, name);
  }

  /** The audit's kind and spec. */
  open(audit: Audit): Promise<OpenedAudit> {
    return this.context.cache.open(audit);
  }

  report(audit: Audit): Promise<ReportHead> {
    return reportHead(this.context, audit);
  }

  /** How much of the round under way is done. */
  async progress({ id, round }: Audit): Promise<{ round: number; done: number; total: number }> {
    if (!round) return { round: 0, done: 0, total: 0 };
    return { round: round.number, done: (await this.store.tally(id, round).read()).ended, total: round.size };
  }

  /** The audit once it has ended or paused, or else as it stands when the time is up. */
  async wait(id: string, timeoutMs: number): Promise<Audit> {
    const { clock } = this.context.runtime;
    const start = clock.now();
    for (;;) {
      const audit = await this.store.get(id);
      const waited = clock.now() - start;
      if (hasEnded(audit) || audit.status === 'paused' || waited >= timeoutMs) return audit;
      // Polling at a share of the time so far adds at most that share to the wait.
      await clock.sleep(Math.min(Math.max(FIRST_POLL_MS, waited / 10), LONGEST_POLL_MS, timeoutMs - waited));
    }
  }

  handle(message: Message, deadline = Infinity): Promise<void> {
    return message.type === 'task'
      ? runTask(this.context, message, deadline)
      : advance(this.context, message.auditId, message.hops);
  }

  async abandon(message: Message, cause: string): Promise<void> {
    this.context.runtime.metrics.count('DeadLetters');
    if (message.type === 'task') return abandonTask(this.context, message, cause);
    const audit = await this.store.audits.get(message.auditId);
    // An ended audit keeps its verdict. The sweep goes on trying its listeners.
    if (audit && !hasEnded(audit)) await fail(this.context, audit.id, { cause: 'internal', message: cause });
  }

  sweep(): Promise<void> {
    return sweep(this.context);
  }
}
