import { Accounts } from '../accounts/accounts.js';
import { auditKinds } from '../audits/kinds.js';
import { Chat } from '../chat/chat.js';
import type { Config } from '../config/schema.js';
import { Engine } from '../engine/engine.js';
import { Exams } from '../exam/exams.js';
import { createModelCatalog } from '../models/catalog.js';
import type { ModelCatalog } from '../models/model.js';
import { Drift } from '../drift/drift.js';
import { withSignOffs } from '../review/listed.js';
import { Oversight } from '../review/oversight.js';
import { traceAudits } from '../integrations/tracing/tracing.js';
import { PromptVersions } from '../drift/prompts/versions.js';
import { alsoByWebhook, announceAudits, announceSignOffs } from '../integrations/webhooks/announce.js';
import { Webhooks } from '../integrations/webhooks/webhooks.js';
import { storedReport, type ReportSource } from '../reports/source.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { allEnded } from '../support/iterate.js';
import type { ChangeLog } from '../evidence/changes.js';
import { actorOf } from '../evidence/people.js';
import { Uploads } from './uploads.js';
import type { KindDefinition, KindDefinitions } from '../audits/common/definition.js';
import { findingsOf } from '../inbox/findings.js';
import { Tasks } from '../inbox/tasks.js';
import { eraseCopies } from './erase.js';

export interface ServiceOptions {
  readonly runtime: Runtime;
  readonly config: Config;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Takes the place of the configured models. */
  readonly models?: ModelCatalog;
  /** Lets a bare name such as `exec:…` run code. Never for a service that answers other people. */
  readonly runsAnyCode?: boolean;
  /** Takes the place of the built-in kinds of audit. */
  readonly kinds?: KindDefinitions;
}

/** The whole product on one runtime. The command line, the API and the Lambda handlers all start from here. */
export class Service {
  readonly runtime: Runtime;
  readonly config: Config;
  readonly models: ModelCatalog;
  readonly engine: Engine<KindDefinition>;
  readonly kinds: KindDefinitions;
  readonly accounts: Accounts;
  readonly changes: ChangeLog;
  readonly uploads: Uploads;
  readonly webhooks: Webhooks;
  readonly chat: Chat;
  readonly oversight: Oversight;
  readonly tasks: Tasks;
  readonly drift: Drift;
  readonly exams: Exams;
  protected readonly catalog: ModelCatalog;

  constructor({ runtime: platform, config, env, models, runsAnyCode, kinds = auditKinds }: ServiceOptions) {
    this.webhooks = new Webhooks(platform, config.webhooks);
    const runtime = { ...platform, notifier: alsoByWebhook(this.webhooks, platform) };
    this.runtime = runtime;
    this.config = config;
    this.kinds = kinds;
    this.catalog = models ?? createModelCatalog({ ...config, secrets: runtime.secrets, env, runsAnyCode });
    const versions = new PromptVersions(this.catalog, runtime);
    this.models = versions;
    this.engine = new Engine({ runtime, config, models: this.models, kinds });
    this.accounts = new Accounts(runtime, config, (type, by, facts) =>
      this.changes.record(type, actorOf(by), facts),
    );
    this.uploads = new Uploads(runtime, config.api.maxUploadMegabytes);
    this.oversight = new Oversight(this.engine, runtime, config, (purge) => eraseCopies(this, purge));
    this.exams = new Exams(this.engine, runtime);
    this.changes = this.oversight.changes;
    this.chat = new Chat({ engine: this.engine, runtime, config, models: this.models });
    traceAudits(this.engine, runtime, config.tracing, env);
    this.tasks = new Tasks(runtime);
    this.drift = new Drift(
      { engine: this.engine, runtime, config, models: this.models },
      versions,
      this.tasks,
    );
    this.engine.listen({
      onEnd: async (audit) => {
        for (const finding of await findingsOf(this.engine, audit)) await this.tasks.raise(finding);
      },
    });
    // Last, so that a receiver who asks about the audit finds all that its ending brings about.
    this.engine.listen(announceAudits(this.webhooks, runtime, this.engine.store));
    this.oversight.reviews.listen(announceSignOffs(this.webhooks));
  }

  async report(auditId: string, signOffs?: { always: boolean }): Promise<ReportSource> {
    return withSignOffs(
      this.oversight,
      await storedReport(this.engine, this.runtime.blobs, auditId),
      signOffs,
    );
  }

  /** The scheduled work. It is safe to run at any time, and twice at once. */
  async tick(): Promise<void> {
    await allEnded([
      this.engine.sweep(),
      this.chat.sweep(),
      this.accounts.sweep(),
      this.changes.signWaiting(),
      this.oversight.tick(),
      this.drift.tick(),
      this.webhooks.retryDue(),
      this.uploads.removeExpired(),
    ]);
  }
}
