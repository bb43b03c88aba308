import type { Clock } from '../ports/runtime.js';
import { allEnded, inBatches, range } from '../../support/iterate.js';

const REQUESTS_AT_ONCE = 8;
const MAX_ATTEMPTS = 10;
const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 5000;

/** Runs `job` on each value, a few at once, and reads `values` no faster than that. */
export async function forEachAtOnce<T>(
  values: Iterable<T>,
  job: (value: T) => Promise<unknown>,
): Promise<void> {
  await sendInBatches(values, 1, (batch) => Promise.all(batch.map(job)));
}

export async function sendInBatches<T>(
  values: Iterable<T>,
  size: number,
  send: (batch: T[]) => Promise<unknown>,
): Promise<void> {
  // The senders share one generator, so the first to fail closes it for all.
  const batches = inBatches(values, size);
  await allEnded(
    range(0, REQUESTS_AT_ONCE).map(async () => {
      for await (const batch of batches) await send(batch);
    }),
  );
}

/**
 * A batch request can succeed while some of its entries did not, and the SDK does not retry those. `attempt`
 * returns them, and is given them again after a wait.
 */
export async function untilAllTaken<T>(
  service: string,
  clock: Clock,
  entries: T[],
  attempt: (entries: T[]) => Promise<T[]>,
): Promise<void> {
  let left = await attempt(entries);
  for (let attempts = 1; left.length > 0; attempts++) {
    if (attempts === MAX_ATTEMPTS) {
      throw new Error(
        `${service} still refused ${left.length} entries of a batch after ${attempts} attempts`,
      );
    }
    await clock.sleep(Math.random() * Math.min(FIRST_BACKOFF_MS * 2 ** attempts, MAX_BACKOFF_MS));
    left = await attempt(left);
  }
}
