import type { Clock } from '../runtime/ports/runtime.js';
import { RecentCache } from '../support/recent-cache.js';
import { HttpError } from './problem.js';

const CALLERS_TRACKED = 10_000;

/** A token bucket for each caller, holding two seconds' worth of requests. */
export class RateLimit {
  private readonly buckets = new RecentCache<{ tokens: number; at: number }>(CALLERS_TRACKED);

  constructor(
    private readonly perSecond: number,
    private readonly clock: Clock,
  ) {}

  admit(caller: string): void {
    const now = this.clock.now();
    const burst = Math.max(1, 2 * this.perSecond);
    const last = this.buckets.get(caller) ?? { tokens: burst, at: now };
    const tokens = Math.min(burst, last.tokens + (Math.max(0, now - last.at) / 1000) * this.perSecond);
    if (tokens < 1) {
      const wait = String(Math.ceil((1 - tokens) / this.perSecond));
      throw new HttpError(429, `The limit is ${this.perSecond} requests a second.`, { 'retry-after': wait });
    }
    this.buckets.set(caller, { tokens: tokens - 1, at: now });
  }
}
