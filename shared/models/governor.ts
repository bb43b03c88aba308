import type { RecordStore } from '../runtime/ports/record-store.js';
import type { Clock } from '../runtime/ports/runtime.js';
import { Semaphore } from '../support/semaphore.js';
import { RetryLater } from './faults.js';
import { Pace } from './governor-pace.js';
import type { ConfiguredModel } from './model.js';

const MAX_ATTEMPTS = 4;
/** A rate limit says nothing against the request, so it is given more patience. */
const MAX_THROTTLED_ATTEMPTS = 10;
const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 30_000;
const MAX_HINT_MS = 10 * 60_000;
/** A long wait is taken in slices, so that a cancelled audit does not sit it out. */
const WAIT_SLICE_MS = 1000;

export interface Caller {
  /** Callers of one lane share its slots. Lanes share the per-minute limit and any back-off. */
  readonly lane: string;
  readonly concurrency?: number;
  /** Takes the place of the usual number. */
  readonly attempts?: number;
  /** Runs before each attempt and during each wait, with the time of the attempt. Throw to give up. */
  readonly beforeAttempt?: (startAt: number) => Promise<void>;
}

/** Keeps the calls to one model within its limits, and retries those that may work later. */
export class Governor {
  private throttledUntil = 0;
  private readonly lanes = new Map<string, Semaphore>();
  private readonly pace: Pace | undefined;

  constructor(
    readonly model: ConfiguredModel,
    private readonly runtime: { readonly records: RecordStore; readonly clock: Clock },
  ) {
    const { perMinute } = model.limits;
    this.pace = perMinute === undefined ? undefined : new Pace(model.name, perMinute, runtime);
  }

  /** Runs `attempt` in a slot until it ends in anything but `RetryLater`, or the attempts are spent. */
  async call<T>(caller: Caller, attempt: () => Promise<T>): Promise<T> {
    for (let attempts = 1; ; attempts++) {
      const outcome = await this.inSlot(caller, () => this.attemptOnce(caller, attempt, attempts));
      if ('value' in outcome) return outcome.value;
      const usual = outcome.fault.hint.throttled ? MAX_THROTTLED_ATTEMPTS : MAX_ATTEMPTS;
      if (attempts >= (caller.attempts ?? usual)) throw outcome.fault;
      await this.waitUntil(() => outcome.retryAt, caller);
    }
  }

  private async attemptOnce<T>(
    caller: Caller,
    attempt: () => Promise<T>,
    attempts: number,
  ): Promise<{ value: T } | { fault: RetryLater; retryAt: number }> {
    await this.waitUntil(() => this.throttledUntil, caller);
    if (this.pace) {
      const booked = await this.pace.book();
      await this.waitUntil(() => Math.max(booked, this.throttledUntil), caller);
    }
    try {
      return { value: await attempt() };
    } catch (fault) {
      if (!(fault instanceof RetryLater)) throw fault;
      const retryAt = this.runtime.clock.now() + backoffMs(fault, attempts);
      // One caller's rate limit is everyone's, so it is set before the slot passes to the next.
      if (fault.hint.throttled) this.throttledUntil = Math.max(this.throttledUntil, retryAt);
      return { fault, retryAt };
    }
  }

  private async waitUntil(time: () => number, { beforeAttempt }: Caller): Promise<void> {
    const { clock } = this.runtime;
    for (;;) {
      await beforeAttempt?.(Math.max(time(), clock.now()));
      const wait = time() - clock.now();
      if (wait <= 0) return;
      await clock.sleep(Math.min(wait, WAIT_SLICE_MS));
    }
  }

  /** A lower limit of the caller's own is taken within the model's. A higher one takes its place. */
  private inSlot<T>({ lane, concurrency }: Caller, job: () => Promise<T>): Promise<T> {
    const limit = this.model.limits.concurrency;
    if (concurrency === undefined || concurrency >= limit)
      return this.slots(lane, concurrency ?? limit).run(job);
    return this.slots(lane, concurrency).run(() => this.slots(lane, limit).run(job));
  }

  private slots(lane: string, count: number): Semaphore {
    const key = `${lane}/${count}`;
    const slots = this.lanes.get(key) ?? new Semaphore(count);
    this.lanes.set(key, slots);
    return slots;
  }
}

function backoffMs({ hint }: RetryLater, attempts: number): number {
  if (hint.afterMs !== undefined) return Math.min(hint.afterMs, MAX_HINT_MS);
  const ceiling = Math.min(FIRST_BACKOFF_MS * 2 ** (attempts - 1), MAX_BACKOFF_MS);
  // Jitter keeps calls that failed together from returning together.
  return ceiling * (0.5 + Math.random() / 2);
}
