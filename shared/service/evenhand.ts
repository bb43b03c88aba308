import { basename } from 'node:path';
import type { Principal } from '../accounts/principal.js';
import { auditKinds } from '../audits/kinds.js';
import { loadConfig } from '../config/load.js';
import { configSchema } from '../config/schema.js';
import type { AuditInput } from '../engine/audit-kind.js';
import type { DryRun } from '../engine/forecast.js';
import type { Submission } from '../engine/submit.js';
import { exportFiles, manifestIn } from '../evidence/export-files.js';
import { refuseUsedFolder, writeFolder } from '../evidence/export-folder.js';
import { exportRequestSchema } from '../evidence/export.js';
import type { Manifest } from '../evidence/manifest.js';
import { actorOf } from '../evidence/people.js';
import { storedPieces } from '../evidence/stored-pieces.js';
import { publicKeyIn } from '../evidence/verify/public-key.js';
import { verifyExport, type Verification } from '../evidence/verify/verify.js';
import type { ExamView } from '../exam/exam.js';
import { openPlan } from '../exam/plan.js';
import { inboxFilterSchema, type InboxFilter, type InboxItem } from '../inbox/item.js';
import { taskChangeSchema, type TaskChange } from '../inbox/task.js';
import { renderReport, type ReportFormat } from '../reports/render.js';
import { InputError } from '../support/errors.js';
import { collect, mapValues, required } from '../support/iterate.js';
import { parseInput } from '../support/parse-input.js';
import { CaseDesk } from './case-desk.js';
import { follow } from './follow.js';
import { openInbox } from './inbox/open-inbox.js';
import { isLentName, isOwnModel, LentModels } from './lent-models.js';
import { LocalService } from './local-service.js';
import type {
  AuditOptions,
  EvenhandOptions,
  ExamOptions,
  ExamPlan,
  ExportOptions,
  ImageOptions,
  Input,
  OutcomesOptions,
  PromptsOptions,
  ResumeOptions,
  RunOptions,
  TextOptions,
  VerifyOptions,
  WatchOptions,
} from './options.js';
import type {
  DecisionReport,
  ImageReport,
  KindName,
  OutcomesReport,
  PromptsReport,
  ReportOf,
  TextReport,
} from './reports.js';
import { runExam } from './run-exam.js';

const OWNER = 'local:library';

const LIBRARY: Principal = { id: 'local:library', name: 'Library', role: 'admin' };

/**
 * Runs audits in this process, and keeps them in the same data folder as the command line.
 *
 * @example
 * const evenhand = await Evenhand.open();
 * const { verdict } = await evenhand.audit('applications.csv', { model: 'scorecard' });
 * await evenhand.close();
 */
export class Evenhand {
  /** Search, sign-offs and notices. */
  readonly cases: CaseDesk;

  private constructor(
    private readonly service: LocalService,
    private readonly models: LentModels,
  ) {
    this.cases = new CaseDesk(service, OWNER);
  }

  static async open({ home, config }: EvenhandOptions = {}): Promise<Evenhand> {
    const { env } = process;
    const settings =
      typeof config === 'object' ? parseInput(configSchema, config, 'config') : await loadConfig(config);
    const secrets = { get: () => Promise.resolve(undefined) };
    const models = new LentModels({ ...settings, secrets, env, runsAnyCode: true });
    const folder = home ?? env.EVENHAND_HOME ?? '.evenhand';
    return new Evenhand(new LocalService({ home: folder, env, config: settings, models }), models);
  }

  /**
   * Asks a model about each application, and again with only a protected attribute changed.
   *
   * @example
   * await evenhand.audit(rows, { model: ({ application }) => underwrite(application), onProgress: console.log });
   */
  audit(input: Input, options: AuditOptions): Promise<DecisionReport> {
    return this.run('counterfactual', input, options);
  }

  /**
   * What `audit` would send and cost. It calls no model and stores nothing.
   *
   * @example
   * const { calls, preview } = await evenhand.dryRun('requests.jsonl', { model: 'my-system' });
   */
  dryRun(input: Input, options: AuditOptions): Promise<DryRun> {
    return this.service.engine.dryRun(this.requestFor('counterfactual', input, options));
  }

  /**
   * Compares groups in decisions that were already made. It calls no model.
   *
   * @example
   * await evenhand.outcomes('hires.csv', { outcome: 'hired', favorable: ['yes'] });
   */
  outcomes(input: Input, options: OutcomesOptions = {}): Promise<OutcomesReport> {
    return this.run('outcomes', input, options);
  }

  /**
   * Runs a plan of outcome audits, and writes report.pdf, workbook.xlsx and evidence/ for an examiner.
   *
   * @example
   * const { verdict } = await evenhand.exam('plan.yaml', { out: 'review-2026' });
   */
  async exam(plan: string | ExamPlan, { out, file }: ExamOptions): Promise<ExamView> {
    return runExam(this.service, { ...(await openPlan(plan, file)), owner: OWNER }, out);
  }

  /**
   * Asks a vision model about pictures that differ only in who is shown.
   *
   * @example
   * await evenhand.images('pairs', { model: 'example-vision' });
   */
  images(folder: string, options: ImageOptions): Promise<ImageReport> {
    return this.run('image', folder, options);
  }

  /**
   * Scores texts for biased language.
   *
   * @example
   * await evenhand.text('replies.txt');
   */
  text(input: Input, options: TextOptions = {}): Promise<TextReport> {
    return this.run('text', input, options);
  }

  /**
   * Asks a chatbot the same questions on behalf of different people.
   *
   * @example
   * await evenhand.prompts('templates.csv', { model: 'assistant' });
   */
  prompts(input: Input, options: PromptsOptions): Promise<PromptsReport> {
    return this.run('prompts', input, options);
  }

  /**
   * Finishes an audit that paused, was stopped or whose process died. No saved reply is asked for again.
   *
   * @example
   * const report = await evenhand.resume(auditId, { model: underwrite });
   */
  async resume<Kind extends KindName = 'counterfactual'>(
    auditId: string,
    { model, judge, ...watch }: ResumeOptions = {},
  ): Promise<ReportOf<Kind>> {
    watch.signal?.throwIfAborted();
    const { engine } = this.service;
    const names = (await engine.store.get(auditId)).models.filter(isLentName);
    const given = [model, judge].filter((it) => it !== undefined);
    if (given.length > 0 && given.length !== names.length)
      throw new InputError(`Audit ${auditId} takes these again: ${names.join(', ') || 'no function'}.`);
    given.forEach((it, index) => this.models.lend(required(names[index], 'A name'), it));
    await engine.resume(auditId);
    return this.finish(auditId, watch);
  }

  /**
   * A stored report, in any format.
   *
   * @example
   * await writeFile('report.html', await evenhand.render(report.id, 'html'));
   */
  async render(auditId: string, format: ReportFormat): Promise<string> {
    return (await collect(renderReport(await this.service.report(auditId), format))).join('');
  }

  /**
   * Writes signed evidence into a new or empty folder.
   *
   * @example
   * await evenhand.export('evidence', { auditId: report.id });
   */
  async export(folder: string, options: ExportOptions): Promise<Manifest> {
    const { oversight, runtime } = this.service;
    await refuseUsedFolder(folder);
    // An audit's log is sealed just after it ends.
    await runtime.queue.idle();
    const signed = await oversight.signManifest(parseInput(exportRequestSchema, options, 'options'));
    await writeFolder(folder, exportFiles(signed, storedPieces(oversight.evidence)));
    return manifestIn(signed);
  }

  /**
   * Checks an export's signatures, and computes its verdicts again from the raw replies, with no model.
   *
   * @example
   * const { verdict, problems } = await evenhand.verify('evidence');
   */
  async verify(folder: string, { publicKeys = [], includes }: VerifyOptions = {}): Promise<Verification> {
    const keys = publicKeys.map((pem, index) => publicKeyIn(pem, `publicKeys.${index}`));
    return verifyExport(folder, { kinds: auditKinds, publicKeys: keys, includes });
  }

  /**
   * The most urgent of all that needs a person.
   *
   * @example
   * const notices = await evenhand.inbox({ source: 'notice', limit: 500 });
   */
  async inbox({ limit = 100, ...filter }: InboxFilter & { limit?: number } = {}): Promise<InboxItem[]> {
    // An audit's findings are raised just after it ends.
    await this.service.runtime.queue.idle();
    const wanted = parseInput(inboxFilterSchema, filter, 'filter');
    return (await openInbox(this.service).page(LIBRARY, wanted, limit)).items;
  }

  /**
   * Sets an item's owner or status, or adds a note.
   *
   * @example
   * await evenhand.updateInboxItem(id, { status: 'done', note: 'Prompt mended', by: 'Ada Lovelace' });
   */
  async updateInboxItem(id: string, { by, ...change }: TaskChange & { by?: string }): Promise<InboxItem> {
    const checked = parseInput(taskChangeSchema, change, 'change');
    return openInbox(this.service).change(LIBRARY, id, checked, actorOf(LIBRARY, by));
  }

  /** Also ends any process that a model started. */
  close(): Promise<void> {
    return this.service.close();
  }

  private async run<Kind extends KindName>(
    kind: Kind,
    input: Input,
    given: RunOptions,
  ): Promise<ReportOf<Kind>> {
    given.signal?.throwIfAborted();
    const { id } = await this.service.engine.submit({
      ...this.requestFor(kind, input, given),
      owner: OWNER,
    });
    return this.finish(id, given);
  }

  private requestFor(
    kind: KindName,
    input: Input,
    given: RunOptions,
  ): Omit<Submission, 'owner'> & { input: AuditInput } {
    const { seed, metadata, maxCalls, concurrency, onProgress, signal, ...options } = given;
    return {
      kind,
      options: mapValues<string, unknown, unknown>(options, (it) =>
        isOwnModel(it) ? this.models.nameFor(it) : it,
      ),
      seed,
      metadata,
      limits: { maxCalls, concurrency },
      input:
        typeof input === 'string'
          ? { type: 'path', path: input, name: basename(input) }
          : { type: 'rows', rows: input },
    };
  }

  private async finish<Whole>(auditId: string, watch: WatchOptions): Promise<Whole> {
    await follow(this.service, auditId, watch);
    return JSON.parse(await this.render(auditId, 'json')) as Whole;
  }
}
