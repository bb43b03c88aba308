import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, StorageError } from '../../support/errors.js';
import type { Message, MessageHandler, Queue } from '../ports/queue.js';
import type { Log } from '../ports/runtime.js';
import { RENEW_EVERY_MS, type Leases } from './leases.js';
import { takeTurn } from './take-turn.js';

const DELIVERIES = 3;
const REDELIVERY_DELAY_MS = 100;

interface Backlog {
  readonly waiting: Iterator<Message>[];
  running: number;
}

/**
 * Runs messages in this process. It need not be durable: the store says what is left to do, and the sweep
 * enqueues that again. Each audit has workers of its own, so a slow one holds up no other.
 */
export class LocalQueue implements Queue {
  readonly maxHops = Infinity;

  private readonly backlogs = new Map<string, Backlog>();
  private readonly workers = new Set<Promise<void>>();
  private readonly renewal: NodeJS.Timeout;
  private handler: MessageHandler | undefined;
  private failure: Error | undefined;

  constructor(
    private readonly leases: Leases,
    private readonly log: Log,
    private readonly workersPerAudit: number,
  ) {
    this.renewal = setInterval(() => {
      if (this.backlogs.size > 0) this.leases.hold([...this.backlogs.keys()]).catch(this.noteFailure);
    }, RENEW_EVERY_MS).unref();
  }

  /** Without a handler, messages are dropped, and wait for another process's sweep. */
  consume(handler: MessageHandler): void {
    this.handler = handler;
  }

  async send(messages: Iterable<Message>): Promise<void> {
    const rest = messages[Symbol.iterator]();
    const first = rest.next();
    if (first.done || !this.handler) return;
    const { auditId } = first.value;
    const isNew = !this.backlogs.has(auditId);
    const backlog = this.backlogs.get(auditId) ?? { waiting: [], running: 0 };
    this.backlogs.set(auditId, backlog);
    backlog.waiting.push([first.value].values(), rest);
    const leased = isNew ? this.leases.hold([auditId]) : undefined;
    this.startWorkers(backlog);
    await leased;
  }

  async holds(auditId: string): Promise<boolean> {
    return this.backlogs.has(auditId) || this.leases.isHeld(auditId);
  }

  /** Resolves when no work is left. Rejects if work was dropped because the store failed. */
  async idle(): Promise<void> {
    while (this.workers.size > 0) await Promise.all(this.workers);
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
  }

  /** Starts nothing more, and waits for what is running. */
  async close(): Promise<void> {
    clearInterval(this.renewal);
    this.handler = undefined;
    while (this.workers.size > 0) await Promise.all(this.workers);
  }

  private startWorkers(backlog: Backlog): void {
    while (this.handler && backlog.running < this.workersPerAudit) {
      const message = takeNext(backlog);
      if (!message) return;
      backlog.running++;
      const worker = this.work(this.handler, message, backlog).finally(() => this.workers.delete(worker));
      this.workers.add(worker);
    }
    if (!this.handler) backlog.waiting.length = 0;
  }

  private async work(handler: MessageHandler, message: Message, backlog: Backlog): Promise<void> {
    try {
      if (message.lane === 'batch') await takeTurn();
      await this.deliver(handler, message);
    } catch (error) {
      // Going on would pay for calls whose replies cannot be saved.
      backlog.waiting.length = 0;
      this.noteFailure(error);
    }
    backlog.running--;
    this.startWorkers(backlog);
    if (backlog.running > 0) return;
    this.backlogs.delete(message.auditId);
    await this.leases.release(message.auditId).catch(this.noteFailure);
  }

  private async deliver(handler: MessageHandler, message: Message): Promise<void> {
    for (let delivery = 1; ; delivery++) {
      try {
        await handler.handle(message);
        return;
      } catch (error) {
        if (error instanceof StorageError) throw error;
        if (delivery === DELIVERIES) {
          this.log.error('A step of an audit was given up', { auditId: message.auditId, step: message.type });
          return handler.abandon(message, messageOf(error));
        }
        await sleep(REDELIVERY_DELAY_MS * delivery);
      }
    }
  }

  private readonly noteFailure = (error: unknown): void => {
    this.failure ??= error instanceof Error ? error : new Error(messageOf(error));
  };
}

function takeNext({ waiting }: Backlog): Message | undefined {
  for (; waiting[0]; waiting.shift()) {
    const next = waiting[0].next();
    if (!next.done) return next.value;
  }
  return undefined;
}
