import { setTimeout as sleep } from 'node:timers/promises';
import { RetryLater, type ModelFault } from '../models/faults.js';
import type { ModelRequest } from '../models/request.js';

/** This many calls that fail alike, with none answered, are one fault and not so many bad cases. */
const ALIKE_WHEN_ALL_HAVE_FAILED = 3;
/** A large audit does not wait for all of its calls to fail. */
const ALIKE_AT_MOST = 20;
const LOOK_EVERY_MS = 10;

/** `unknown` is for a lone failure that its request may have caused, of a model that has not been heard from. */
export type Health = 'answering' | 'down' | 'unknown';

/** Errors that differ only in their ids and counts are the same error. */
const gistOf = (fault: ModelFault): string =>
  fault instanceof RetryLater ? '' : fault.message.replace(/[\w-]*\d[\w-]*/g, '');

/**
 * Tells a model that is down from a request that it cannot take, for one audit. A saved failure is never asked
 * again, so it is held back until the model answers something else. If it answers nothing, the audit pauses with
 * no failure saved, and a resume asks them all again.
 */
export class Vigil {
  private callsUnderWay = 0;
  private attempts = 0;
  private latestAnswered = 0;
  private answeredBefore: ModelRequest | undefined;
  private readonly failuresSinceAnswer = new Map<string, number>();
  private check: Promise<Health> | undefined;
  private isDown = false;

  /** A call, from its wait for a slot to its last retry. */
  async during<T>(call: () => Promise<T>): Promise<T> {
    this.callsUnderWay++;
    try {
      return await call();
    } finally {
      this.callsUnderWay--;
    }
  }

  async attempt<T>(request: ModelRequest, ask: () => Promise<T>): Promise<T> {
    const number = ++this.attempts;
    const reply = await ask();
    this.latestAnswered = Math.max(this.latestAnswered, number);
    this.answeredBefore = request;
    this.failuresSinceAnswer.clear();
    return reply;
  }

  /** When no other call can tell, `isAnswered` repeats a request that the model took before. */
  async healthAfter(
    fault: ModelFault,
    isAnswered: (request: ModelRequest) => Promise<boolean>,
  ): Promise<Health> {
    const gist = gistOf(fault);
    const alike = (): number => this.failuresSinceAnswer.get(gist) ?? 0;
    this.failuresSinceAnswer.set(gist, alike() + 1);

    // A call that was already out when this one failed says nothing of the model since.
    const failedAfter = this.attempts;
    do {
      await sleep(LOOK_EVERY_MS);
      if (this.isDown) return 'down';
      if (this.latestAnswered > failedAfter) return 'answering';
    } while (this.callsUnderWay > 0 && alike() < ALIKE_AT_MOST);

    const isOutage = fault instanceof RetryLater && !fault.hint.mayBeTheRequest;
    const guess = isOutage || alike() >= ALIKE_WHEN_ALL_HAVE_FAILED ? 'down' : 'unknown';
    const health = this.answeredBefore ? await this.checkWith(this.answeredBefore, isAnswered) : guess;
    this.isDown ||= health === 'down';
    return health;
  }

  private checkWith(
    request: ModelRequest,
    isAnswered: (request: ModelRequest) => Promise<boolean>,
  ): Promise<Health> {
    return (this.check ??= isAnswered(request)
      .then((answered) => (answered ? 'answering' : 'down'))
      .finally(() => (this.check = undefined)));
  }
}
