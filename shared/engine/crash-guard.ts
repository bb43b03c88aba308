import { InputError } from '../support/errors.js';
import type { EngineContext } from './context.js';

const MOST_CRASHES = 2;

/**
 * Does work on a user's file, unless it was twice begun and never ended. The sweep takes up whatever a dead process
 * left, so such a file would otherwise take the process down at every start.
 */
export async function guardAgainstCrashes<T>(
  { store, runtime }: EngineContext,
  auditId: string,
  work: () => Promise<T>,
): Promise<T> {
  // A queue that outlives its workers counts the deliveries itself, and may run two copies at once.
  if (runtime.queue.maxHops !== Infinity) return work();
  const { unfinishedReads = 0 } = (await store.watches.get(auditId)) ?? {};
  if (unfinishedReads >= MOST_CRASHES) {
    throw new InputError(
      'The process ended twice while it was reading this file, most likely for want of memory. Audit it in parts, or on a larger machine.',
    );
  }
  await store.changeWatch(auditId, { unfinishedReads: unfinishedReads + 1 });
  try {
    return await work();
  } finally {
    await store.changeWatch(auditId, { unfinishedReads: 0 });
  }
}
