import { Misconfigured, ModelFault, OutOfQuota, RetryLater } from '../models/faults.js';
import type { Governor } from '../models/governor.js';
import type { Reply } from '../models/reply.js';
import type { ModelRequest } from '../models/request.js';
import { InputError } from '../support/errors.js';
import type { Audit } from './audit.js';
import type { EngineContext } from './context.js';
import { pause } from './lifecycle.js';
import { Vigil } from './vigil.js';

/** Unwinds a task that cannot go on now. What it saved is replayed when it runs again. */
export class Interrupted extends Error {
  constructor(readonly reason: 'stopped' | 'out-of-time') {
    super(`The task was interrupted: ${reason}`);
  }
}

export class BudgetSpent extends Error {}

export interface Call<T> {
  readonly probeId: string;
  request(): ModelRequest | Promise<ModelRequest>;
  /** Runs inside the call's slot, so that a crash repeats no more calls than there are slots. */
  keep(reply: Reply, milliseconds: number): Promise<T>;
}

/** One task's calls to one model, within the audit's budget. A fault that every call would meet pauses the audit. */
export class AuditCalls {
  private readonly vigilKey: string;
  private readonly vigil: Vigil;

  private constructor(
    private readonly engine: EngineContext,
    private readonly audit: Audit,
    readonly governor: Governor,
    private readonly deadline: number,
  ) {
    this.vigilKey = `${audit.id}/${governor.model.name}`;
    this.vigil = engine.vigils.get(this.vigilKey) ?? engine.vigils.set(this.vigilKey, new Vigil());
  }

  static async to(model: string, engine: EngineContext, audit: Audit, deadline: number): Promise<AuditCalls> {
    try {
      return new AuditCalls(engine, audit, await engine.governors.of(model), deadline);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await pause(engine, audit.id, error.message);
      throw new Interrupted('stopped');
    }
  }

  /** Throws a `ModelFault` only when that fault is this request's own, to be kept as its result. */
  async make<T>(call: Call<T>, attempts?: number): Promise<T> {
    try {
      return await this.vigil.during(() => this.governed(call, attempts));
    } catch (fault) {
      if (!(fault instanceof ModelFault)) throw fault;
      const health = await this.vigil.healthAfter(fault, (request) => this.isAnswered(request));
      const mayPass = fault instanceof RetryLater;
      if (health === 'down') {
        const summary = mayPass ? 'The model is not answering.' : 'The model rejects every request.';
        return this.pause(`${summary} ${fault.message}`);
      }
      // Its attempts may have been spent on an outage that has just ended.
      if (health === 'answering' && mayPass && attempts === undefined) return this.make(call, 1);
      await this.checkRunning();
      throw fault;
    }
  }

  private governed<T>(call: Call<T>, attempts: number | undefined): Promise<T> {
    const { governor, audit, engine } = this;
    const { clock } = engine.runtime;
    const caller = {
      lane: audit.lane,
      concurrency: audit.limits.concurrency,
      attempts,
      beforeAttempt: async (startAt: number) => {
        await this.checkRunning();
        if (startAt + governor.model.limits.timeoutMs > this.deadline) throw new Interrupted('out-of-time');
      },
    };
    return governor.call(caller, async () => {
      await this.spendBudget();
      const request = await call.request();
      const start = clock.now();
      try {
        const reply = await this.vigil.attempt(request, () =>
          governor.model.ask(request, { probeId: call.probeId }),
        );
        return await call.keep(reply, clock.now() - start);
      } catch (error) {
        // Pausing before the slot is free keeps the next call from meeting the same fault.
        if (error instanceof OutOfQuota || error instanceof Misconfigured) return this.pause(error.message);
        throw error;
      }
    });
  }

  private async isAnswered(request: ModelRequest): Promise<boolean> {
    const call = {
      probeId: `${this.audit.id}-check`,
      request: () => request,
      keep: () => Promise.resolve(true),
    };
    try {
      return await this.governed(call, 2);
    } catch (error) {
      if (error instanceof ModelFault) return false;
      throw error;
    }
  }

  private async checkRunning(): Promise<void> {
    if ((await this.engine.cache.recent(this.audit.id))?.status !== 'running')
      throw new Interrupted('stopped');
  }

  private async spendBudget(): Promise<void> {
    const { id, limits } = this.audit;
    if (limits.maxCalls === undefined) return;
    const { store, spentBudgets } = this.engine;
    if (spentBudgets.get(id) === undefined && (await store.countAttempt(id)) <= limits.maxCalls) return;
    spentBudgets.set(id, true);
    throw new BudgetSpent();
  }

  private async pause(reason: string): Promise<never> {
    await pause(this.engine, this.audit.id, reason);
    // A resume starts with a clean slate.
    this.engine.vigils.delete(this.vigilKey);
    throw new Interrupted('stopped');
  }
}
