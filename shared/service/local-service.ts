import { hasEnded, type Audit } from '../engine/audit.js';
import {
  openLocalRuntime,
  type LocalRuntime,
  type LocalRuntimeOptions,
} from '../runtime/local/local-runtime.js';
import { Service, type ServiceOptions } from './service.js';

const WAIT_FOR_OTHER_PROCESS_MS = 250;

export type LocalServiceOptions = LocalRuntimeOptions & Omit<ServiceOptions, 'runtime'>;

/** The product on one machine, with its workers in this process. */
export class LocalService extends Service {
  declare readonly runtime: LocalRuntime;

  constructor(options: LocalServiceOptions) {
    super({ ...options, runtime: openLocalRuntime(options) });
    this.runtime.queue.consume(this.engine);
  }

  /** Resolves when the audit has ended or paused. If another process was running it and dies, this takes over. */
  async finish(auditId: string): Promise<Audit> {
    for (;;) {
      await this.runtime.queue.idle();
      const audit = await this.engine.wait(auditId, WAIT_FOR_OTHER_PROCESS_MS);
      if (hasEnded(audit) || audit.status === 'paused') return audit;
      await this.engine.resume(auditId);
    }
  }

  async close(): Promise<void> {
    await this.runtime.close();
    await this.catalog.close?.();
  }
}
