import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { z } from 'zod';
import { codeOf } from '../../support/errors.js';
import { Collection } from '../ports/collection.js';
import type { RecordStore } from '../ports/record-store.js';

export const RENEW_EVERY_MS = 5000;
const LIFETIME_MS = 6 * RENEW_EVERY_MS;

const leaseSchema = z.object({ host: z.string(), pid: z.int(), renewedAt: z.number() });

/** Tells the processes that share a data folder which of them is working on an audit. */
export class Leases {
  private readonly holder = randomUUID();
  private readonly leases: Collection<z.infer<typeof leaseSchema>>;

  constructor(records: RecordStore) {
    this.leases = new Collection(records, 'local-leases', leaseSchema);
  }

  hold(auditIds: readonly string[]): Promise<void> {
    const lease = { host: hostname(), pid: process.pid, renewedAt: Date.now() };
    return this.leases.putMany(auditIds.map((id) => [`${id}/${this.holder}`, lease]));
  }

  release(auditId: string): Promise<void> {
    return this.leases.delete(`${auditId}/${this.holder}`);
  }

  async isHeld(auditId: string): Promise<boolean> {
    for await (const { key, value } of this.leases.scan({ prefix: `${auditId}/` })) {
      const isFresh = Date.now() - value.renewedAt < LIFETIME_MS;
      if (isFresh && (value.host !== hostname() || isAlive(value.pid))) return true;
      await this.leases.delete(key);
    }
    return false;
  }
}

function isAlive(pid: number): boolean {
  try {
    // Signal 0 sends nothing: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
