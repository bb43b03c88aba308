import type { ProbeReply } from './audit-kind.js';
import { ModelFault } from '../models/faults.js';
import type { Governors } from '../models/governors.js';
import type { ModelRequest } from '../models/request.js';
import { InputError } from '../support/errors.js';

/** A person is waiting, and an API gateway gives up at 29 seconds. */
const PATIENCE_MS = 20_000;

export type Ask = (request: ModelRequest, probeId?: string) => Promise<ProbeReply>;

/** Asks a model outside any audit. All the calls share one time limit, and a fault becomes a failed reply. */
export function askNow(governors: Governors, model: string, patienceMs = PATIENCE_MS): Ask {
  const signal = AbortSignal.timeout(patienceMs);
  const beforeAttempt = (): Promise<void> =>
    signal.aborted ? Promise.reject(new Error('Out of time')) : Promise.resolve();
  return async (request, probeId) => {
    try {
      const governor = await governors.of(model);
      return await governor.call({ lane: 'interactive', beforeAttempt }, () =>
        governor.model.ask(request, { probeId, signal }),
      );
    } catch (error) {
      if (signal.aborted) return { outcome: 'failed', text: `${model} did not answer in time.` };
      if (error instanceof ModelFault || error instanceof InputError)
        return { outcome: 'failed', text: error.message };
      throw error;
    }
  };
}
