import type { Runtime } from '../runtime/ports/runtime.js';
import { UserError } from '../support/errors.js';
import { counted } from '../support/wording.js';
import { expiringKey, removeExpired } from './expiring.js';

const COLLECTION = 'attempts';

export interface Allowance {
  readonly name: string;
  readonly attempts: number;
  readonly minutes: number;
}

export class ThrottledError extends UserError {
  constructor(readonly waitSeconds: number) {
    super(`Too many attempts. Try again in ${counted(Math.ceil(waitSeconds / 60), 'minute')}.`);
  }
}

/** Counts attempts in the record store, so that a limit holds across processes and restarts. */
export class Throttle {
  constructor(private readonly runtime: Pick<Runtime, 'records' | 'clock'>) {}

  /** Call it before the attempt, or many sent at once would all get through. */
  async spend(allowance: Allowance, subject: string): Promise<void> {
    const { key, waitSeconds } = this.windowOf(allowance, subject);
    const spent = await this.runtime.records.increment(COLLECTION, key);
    if (spent > allowance.attempts) throw new ThrottledError(waitSeconds);
  }

  forgive(allowance: Allowance, subject: string): Promise<void> {
    return this.runtime.records.delete(COLLECTION, [this.windowOf(allowance, subject).key]);
  }

  sweep(): Promise<void> {
    return removeExpired(this.runtime.records, COLLECTION, this.runtime.clock.now());
  }

  private windowOf({ name, minutes }: Allowance, subject: string): { key: string; waitSeconds: number } {
    const [now, length] = [this.runtime.clock.now(), minutes * 60_000];
    const end = now - (now % length) + length;
    return { key: expiringKey(end, `${name}/${subject}`), waitSeconds: Math.ceil((end - now) / 1000) };
  }
}
