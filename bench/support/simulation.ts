import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { auditKinds } from '../../shared/audits/kinds.js';
import { configSchema, type ConfigDefinition } from '../../shared/config/schema.js';
import { Engine } from '../../shared/engine/engine.js';
import type { Submission } from '../../shared/engine/submit.js';
import { ENDPOINT, type ConfiguredModel, type Model } from '../../shared/models/model.js';
import { storedReport, type ReportSource } from '../../shared/reports/source.js';
import { openLocalRuntime } from '../../shared/runtime/local/local-runtime.js';
import type { Message, Queue } from '../../shared/runtime/ports/queue.js';
import { MemoryRecords } from './memory-records.js';

export const SIMULATED = 'simulated';

export function simulatedModel(ask: Model['ask']): ConfiguredModel {
  const limits = { concurrency: 64, timeoutMs: 1000 };
  return {
    name: SIMULATED,
    capabilities: ENDPOINT,
    deterministic: false,
    limits,
    ask,
    render: (request) => JSON.stringify(request),
  };
}

/** Runs audits through the real engine, one message at a time, so that a seed fixes every figure. */
export class Simulation {
  private readonly home = mkdtempSync(join(tmpdir(), 'evenhand-simulation-'));
  private readonly local = openLocalRuntime({ home: this.home, env: {} });
  private readonly config;

  constructor(config: ConfigDefinition = {}) {
    this.config = configSchema.parse(config);
  }

  async audit(model: ConfiguredModel, submission: Omit<Submission, 'owner'>): Promise<ReportSource> {
    const messages: Message[] = [];
    const queue: Queue = {
      maxHops: Infinity,
      holds: () => Promise.resolve(true),
      send(more) {
        messages.push(...more);
        return Promise.resolve();
      },
    };
    const runtime = { ...this.local, queue, records: new MemoryRecords() };
    const models = { resolve: () => Promise.resolve(model) };
    const engine = new Engine({ runtime, config: this.config, models, kinds: auditKinds });
    const { id } = await engine.submit({ ...submission, owner: 'simulation' });
    for (const message of messages) await engine.handle(message);
    return storedReport(engine, runtime.blobs, id);
  }

  async close(): Promise<void> {
    await this.local.close();
    rmSync(this.home, { recursive: true });
  }
}
