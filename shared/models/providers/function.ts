import type { EntryOf } from '../../config/models.js';
import { messageOf } from '../../support/errors.js';
import { ModelFault, RequestRejected, RetryLater } from '../faults.js';
import { overChannel } from './endpoint.js';
import { brief } from './http-faults.js';
import { unlessStopped, withinSeconds } from './patience.js';
import type { Provider } from './provider.js';

/** Calls the user's code in this process. What it throws is a fault of that call, never of Evenhand. */
export function callGuarded<T>(
  { name, seconds, signal }: { name: string; seconds: number; signal: AbortSignal | undefined },
  call: () => T | Promise<T>,
): Promise<T> {
  const work = (async () => call())().catch((error: unknown) => {
    throw error instanceof ModelFault
      ? error
      : new RequestRejected(`${name} threw: ${brief(messageOf(error))}`);
  });
  const timely = withinSeconds(seconds, work, () => new RetryLater(`${name}: timed out after ${seconds} s`));
  return unlessStopped(name, timely, signal);
}

/** A function that a program gives the library. It gets a copy of each request, as an endpoint would. */
export const inProcess: Provider<EntryOf<'function'>> = {
  runsCode: true,
  connect: (name, entry) =>
    Promise.resolve(
      overChannel(name, entry, {
        exchange: (body, { signal }) =>
          callGuarded({ name, seconds: entry.limits.timeoutSeconds, signal }, async () => {
            const reply: unknown = await entry.call(JSON.parse(body) as never);
            return reply === undefined ? '' : JSON.stringify(reply);
          }),
      }),
    ),
};
