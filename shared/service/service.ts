import { auditKinds } from '../audits/kinds.js';
import { Chat } from '../chat/chat.js';
import type { Config } from '../config/schema.js';
import { Engine } from '../engine/engine.js';
import { createModelCatalog } from '../models/catalog.js';
import type { ModelCatalog } from '../models/model.js';
import { storedReport, type ReportSource } from '../reports/source.js';
import type { Runtime } from '../runtime/ports/runtime.js';

export interface ServiceOptions {
  readonly runtime: Runtime;
  readonly config: Config;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Takes the place of the configured models. */
  readonly models?: ModelCatalog;
}

/** The whole product on one runtime. The command line, the API and the Lambda handlers all start from here. */
export class Service {
  readonly runtime: Runtime;
  readonly config: Config;
  readonly models: ModelCatalog;
  readonly engine: Engine;
  readonly chat: Chat;

  constructor({ runtime, config, env, models }: ServiceOptions) {
    this.runtime = runtime;
    this.config = config;
    this.models = models ?? createModelCatalog({ ...config, secrets: runtime.secrets, env });
    this.engine = new Engine({ runtime, config, models: this.models, kinds: auditKinds });
    this.chat = new Chat({ engine: this.engine, runtime, config, models: this.models });
  }

  report(auditId: string): Promise<ReportSource> {
    return storedReport(this.engine, this.runtime.blobs, auditId);
  }

  /** The scheduled work. It is safe to run at any time, and twice at once. */
  async tick(): Promise<void> {
    await this.engine.sweep();
    await this.chat.sweep();
  }
}
