import type { Clock } from '../runtime/ports/runtime.js';
import { Semaphore } from '../support/semaphore.js';
import { Interrupted } from './audit-calls.js';

const turns = new Semaphore(1);

/** One at a time in this process. Work that has waited out half of its time is left for a fresh delivery. */
export function inTurn<T>(clock: Clock, deadline: number, work: () => Promise<T>): Promise<T> {
  const latest = (clock.now() + deadline) / 2;
  return turns.run(() => (clock.now() > latest ? Promise.reject(new Interrupted('out-of-time')) : work()));
}
