import type { z } from 'zod';
import { ModelFault } from '../models/faults.js';
import type { ModelRequest } from '../models/request.js';
import { sha256 } from '../support/hash.js';
import { AuditCalls, BudgetSpent } from './audit-calls.js';
import type { ProbeReply, TaskContext, TaskIo } from './audit-kind.js';
import type { Audit } from './audit.js';
import type { EngineContext } from './context.js';
import { guardAgainstCrashes } from './crash-guard.js';
import { inTurn } from './in-turn.js';
import { referenceFor } from './reference.js';
import { usageOf, type Exchange, type JournalEntry, type Usage } from './task-record.js';

/** A call that the budget forbade is not saved, so a replay reads any missing call as this. */
export const BUDGET_SPENT: ProbeReply = { outcome: 'failed', text: 'The call budget was spent.' };

/** A smaller file is read sooner than a process starts. */
const LARGEST_QUICK_FILE = 50_000;

type RequestSource = Parameters<TaskContext['probe']>[2];

/** The context of a live task: it replays the steps already saved, and takes and saves the others. */
export class Journal implements TaskContext {
  private readonly entries: Map<string, JournalEntry>;
  private readonly started = new Map<string, Promise<JournalEntry | undefined>>();

  constructor(
    private readonly engine: EngineContext,
    private readonly audit: Audit,
    readonly index: number,
    saved: readonly JournalEntry[],
    private readonly deadline: number,
  ) {
    this.entries = new Map(saved.map((entry) => [entry.step, entry]));
  }

  async probe(step: string, model: string, request: RequestSource): Promise<ProbeReply> {
    const entry = await this.once(step, () => this.call(step, model, request));
    return entry?.type === 'exchange' ? entry.reply : BUDGET_SPENT;
  }

  async observe<T>(step: string, schema: z.ZodType<T>, look: (io: TaskIo) => Promise<T>): Promise<T> {
    const entry = await this.once(step, async () => {
      const value = await look(this.io);
      return this.save({ type: 'observation', item: this.index, step, at: this.now, value });
    });
    return schema.parse(entry?.type === 'observation' ? entry.value : undefined);
  }

  reference(label: string): string {
    return referenceFor(this.audit.seed, this.index, label);
  }

  /** Waits out the steps in flight, so that no reply that was paid for is lost. */
  async close(): Promise<Usage> {
    await Promise.allSettled(this.started.values());
    return usageOf(this.entries.values());
  }

  private once(
    step: string,
    take: () => Promise<JournalEntry | undefined>,
  ): Promise<JournalEntry | undefined> {
    const saved = this.entries.get(step);
    if (saved) return Promise.resolve(saved);
    const taking = this.started.get(step) ?? take();
    this.started.set(step, taking);
    return taking;
  }

  private async call(step: string, name: string, source: RequestSource): Promise<JournalEntry | undefined> {
    const calls = await AuditCalls.to(name, this.engine, this.audit, this.deadline);
    const model = calls.governor.model.name;
    let sent: Exchange['request'] = {};
    const request = async (): Promise<ModelRequest> => {
      const made = typeof source === 'function' ? await source(this.io) : source;
      sent = recordOf(made);
      return made;
    };
    const keep = (reply: ProbeReply, milliseconds?: number): Promise<JournalEntry> =>
      this.save({
        type: 'exchange',
        item: this.index,
        step,
        at: this.now,
        model,
        milliseconds,
        request: sent,
        reply,
      });

    try {
      return await calls.make({ probeId: probeId(this.audit.id, this.index, step), request, keep });
    } catch (error) {
      if (error instanceof BudgetSpent) return undefined;
      if (error instanceof ModelFault) return keep({ outcome: 'failed', text: error.message });
      throw error;
    }
  }

  private async save(entry: JournalEntry): Promise<JournalEntry> {
    const first = await this.engine.store.saveStep(this.audit.id, entry);
    this.entries.set(first.step, first);
    return first;
  }

  private get now(): string {
    return new Date(this.engine.runtime.clock.now()).toISOString();
  }

  private get io(): TaskIo {
    const { runtime, config } = this.engine;
    return {
      blobs: runtime.blobs,
      config,
      inTurn: (work) => inTurn(runtime.clock, this.deadline, work),
      runJob: (job, input, bytes) =>
        guardAgainstCrashes(this.engine, this.audit.id, () =>
          runtime.runApart && bytes > LARGEST_QUICK_FILE ? runtime.runApart(job, input) : job.run(input),
        ),
    };
  }
}

/** A step's name can say which group it tests, so the model sees only a hash of it. */
const probeId = (auditId: string, item: number, step: string): string =>
  `${auditId}-${item}-${sha256(auditId + step).slice(0, 12)}`;

function recordOf(request: ModelRequest): Exchange['request'] {
  if (request.type === 'decision') {
    const { briefing, ...sent } = request;
    return sent;
  }
  const { image, ...sent } = request;
  if (!image) return sent;
  return {
    ...sent,
    image: { mediaType: image.mediaType, sha256: sha256(Buffer.from(image.base64, 'base64')) },
  };
}
