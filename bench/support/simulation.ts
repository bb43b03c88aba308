import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { auditKinds } from '../../shared/audits/kinds.js';
import { configSchema, type ConfigDefinition } from '../../shared/config/schema.js';
import type { Comparison } from '../../shared/drift/prompts/comparison.js';
import { Comparisons, type ComparisonRequest } from '../../shared/drift/prompts/comparisons.js';
import type { Services } from '../../shared/drift/monitors/panels.js';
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
    const { engine, runtime, drain } = this.servicesFor(model);
    const { id } = await engine.submit({ ...submission, owner: 'simulation' });
    await drain();
    return storedReport(engine, runtime.blobs, id);
  }

  /** Compares a model with itself. */
  async compare(
    model: ConfiguredModel,
    request: Pick<ComparisonRequest, 'kind' | 'options' | 'input' | 'seed'>,
  ): Promise<Comparison> {
    const services = this.servicesFor(model);
    const comparisons = new Comparisons(services);
    const side = { model: model.name };
    const { id } = await comparisons.start({
      ...request,
      id: 'simulated',
      owner: 'simulation',
      current: side,
      candidate: side,
    });
    await services.drain();
    return comparisons.get(id);
  }

  async close(): Promise<void> {
    await this.local.close();
    rmSync(this.home, { recursive: true });
  }

  private servicesFor(model: ConfiguredModel): Services & { drain: () => Promise<void> } {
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
    const drain = async (): Promise<void> => {
      for (const message of messages) await engine.handle(message);
    };
    return { engine, runtime, config: this.config, models, drain };
  }
}
