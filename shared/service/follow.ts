import { setTimeout as sleep } from 'node:timers/promises';
import type { Audit } from '../engine/audit.js';
import { InputError, UnavailableError } from '../support/errors.js';
import type { LocalService } from './local-service.js';
import type { WatchOptions } from './options.js';

const PROGRESS_EVERY_MS = 100;

/**
 * An audit paused or broke. It is thrown, so that a partial report is never mistaken for a whole one.
 *
 * @example
 * if (error instanceof UnfinishedError) await evenhand.resume(error.auditId);
 */
export class UnfinishedError extends UnavailableError {
  readonly auditId: string;

  constructor({ id, status, error, pauseReason = '' }: Audit) {
    super(`Audit ${id} is ${error ? 'failed' : status}. ${error?.message ?? pauseReason}`);
    this.auditId = id;
  }
}

/**
 * A signal stopped an audit, which is paused. The signal's reason is its `cause`.
 *
 * @example
 * if (error instanceof AbortError) console.log(`Resume ${error.auditId} later.`);
 */
export class AbortError extends Error {
  override readonly name = 'AbortError';

  constructor(
    readonly auditId: string,
    cause: unknown,
  ) {
    super(`Audit ${auditId} was stopped, and can be resumed.`, { cause });
  }
}

/** Resolves once the audit is whole, and throws if it stops short. */
export async function follow(service: LocalService, auditId: string, options: WatchOptions): Promise<void> {
  const { engine } = service;
  const { onProgress, signal } = options;
  let told: string | undefined;
  async function tell(audit: Audit): Promise<void> {
    const progress = await engine.progress(audit);
    if (JSON.stringify(progress) !== told) onProgress?.({ auditId, ...progress });
    told = JSON.stringify(progress);
  }

  const finishing = service.finish(auditId);
  // Nobody waits for it after an abort.
  finishing.catch(() => undefined);
  let audit: Audit | undefined;
  while (!audit) {
    await tell(await engine.store.get(auditId));
    if (signal?.aborted) {
      await engine.pause(auditId, 'The program that ran it stopped it.');
      throw new AbortError(auditId, signal.reason);
    }
    audit = await Promise.race([finishing, sleep(PROGRESS_EVERY_MS, undefined)]);
  }
  await tell(audit);
  if (audit.error?.cause === 'input') throw new InputError(audit.error.message);
  if (audit.error || audit.status !== 'done') throw new UnfinishedError(audit);
}
