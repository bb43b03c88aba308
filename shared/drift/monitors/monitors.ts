import type { Submission } from '../../engine/submit.js';
import { findDomain } from '../../domains/catalog.js';
import type { Page } from '../../runtime/ports/collection.js';
import { ConflictError, InputError } from '../../support/errors.js';
import { newId } from '../../support/ids.js';
import { allEnded, collect } from '../../support/iterate.js';
import type { Actor } from '../../evidence/evidence.js';
import { notice, withEffects } from './effects.js';
import { gaugesOf } from './gauges.js';
import { MonitorStore, type MonitorListener } from './monitor-store.js';
import { NO_BASELINE, type Monitor, type RunView } from './monitor.js';
import { Panels, type Services } from './panels.js';
import { watchableOf } from './read-audit.js';
import type { MonitorRequest } from './request.js';
import { Runner } from './runner.js';
import { isOverdue } from './schedule.js';
import type { Purge } from '../../evidence/purge.js';
import { auditsBehind, viewMonitor, type MonitorView } from './view.js';

export interface Resolution extends Actor {
  readonly reason: string;
  /** Accepts the model as it now is, and learns what is usual again. */
  readonly newBaseline?: boolean;
  /** Resolves only this alert, with the prompt that was approved for it. */
  readonly fix?: { readonly alertId: string; readonly prompt: string };
}

/** Watches models for drift, by their live audits or by a frozen panel. */
export class Monitors {
  readonly store: MonitorStore;
  readonly panels: Panels;
  readonly runner: Runner;

  constructor(
    private readonly services: Services,
    listener: MonitorListener,
  ) {
    this.store = new MonitorStore(services.runtime, listener);
    this.panels = new Panels(services);
    this.runner = new Runner(services, this.store, this.panels);
  }

  /** With no input it watches live audits. It calls no model: the first run is due at once. */
  async add(
    request: MonitorRequest & Partial<Pick<Monitor, 'example' | 'from'>>,
    input: Submission['input'] | undefined,
    createdBy: Actor,
  ): Promise<MonitorView> {
    const { name, model, writer = model, example = false } = request;
    const taken = new ConflictError(`There is already a monitor "${name}".`);
    if (await this.store.monitors.get(name)) throw taken;
    await this.checkModels(request);
    if (!input) await this.checkLive(request);

    const now = this.now();
    const [id, createdAt] = [newId(now), new Date(now).toISOString()];
    const panel = input ? await this.panels.freeze(id, request, input) : null;
    const monitor: Monitor = {
      format: 1,
      ...request,
      ...{ id, writer, example, panel, createdAt, createdBy },
      uploadKey: input?.type === 'upload' ? input.blobKey : undefined,
      seed: request.seed ?? id,
      every: request.every ?? (panel && '1d'),
      ...{
        baseline: NO_BASELINE,
        healthy: null,
        latest: null,
        quietValues: 0,
        streams: {},
        countsFrom: createdAt,
      },
      ...{ recentAuditIds: [], alert: null, runsStarted: 0, running: null, dueAt: now, lastRun: null },
      ...{ lastEvidenceAt: now, reportedOverdue: false, outbox: [] },
    };
    if (await this.store.monitors.insert(name, monitor)) return this.viewOf(monitor);
    await this.panels.remove(id);
    throw taken;
  }

  async view(name: string): Promise<MonitorView> {
    return this.viewOf(await this.store.get(name));
  }

  async list(): Promise<MonitorView[]> {
    return Promise.all((await collect(this.store.monitors.values())).map((monitor) => this.viewOf(monitor)));
  }

  /** Newest first. */
  async runs(name: string, limit: number, after?: string): Promise<Page<RunView>> {
    const page = await this.store.runs(await this.store.get(name)).page({ limit, after, descending: true });
    const audits = await this.services.engine.store.audits.getMany(page.items.map(({ id }) => id));
    return {
      ...page,
      items: page.items.map((run, index) => ({ ...run, auditVerdict: audits[index]?.verdict })),
    };
  }

  /** Starts a fresh run of each panel of a model whose prompt has just changed, and resolves to all its monitors. */
  async recheck(model: string): Promise<Monitor[]> {
    const own = (await collect(this.store.monitors.values())).filter((monitor) => monitor.model === model);
    for (const monitor of own.filter(({ panel }) => panel !== null)) {
      // A run under way froze the prompt that it began with.
      const due = await this.store.change(monitor, (current) => ({
        ...current,
        running: null,
        dueAt: this.now(),
      }));
      await this.stopRun(monitor);
      if (due) await this.runner.start(due, 'if-due');
    }
    return own;
  }

  async run(name: string): Promise<void> {
    const monitor = await this.store.get(name);
    if (!monitor.panel)
      throw new ConflictError(`Monitor ${name} watches live audits, and has no panel to run.`);
    await this.runner.start(monitor, 'now');
  }

  /** Lowers the alarm and starts detection afresh, so drift that is still there raises it again. */
  async resolve(monitor: Monitor, { newBaseline = false, fix, ...act }: Resolution): Promise<void> {
    const now = this.now();
    const at = new Date(now).toISOString();
    const changed = await this.store.change(monitor, (current) => {
      const { alert, latest, healthy, baseline } = current;
      if (fix && alert?.id !== fix.alertId) return undefined;
      if (!alert && !newBaseline) throw new ConflictError(`Monitor ${current.name} has no open alert.`);
      const fresh: Monitor = {
        ...current,
        ...{ alert: null, streams: {}, recentAuditIds: [], countsFrom: at, running: null, dueAt: now },
        baseline: newBaseline ? NO_BASELINE : baseline,
        healthy: fix && latest ? { ...latest, prompt: fix.prompt } : healthy,
      };
      const event = alert ? 'the alert is resolved' : 'a new baseline was asked for';
      return withEffects(fresh, now, [
        ...(alert ? [{ type: 'alert', alert: { ...alert, resolution: { ...act, at } } } as const] : []),
        notice(current, event, [`By ${act.by}: ${act.reason}`]),
      ]);
    });
    if (changed) await this.stopRun(monitor);
  }

  /** Its audits stay, as evidence. An open alert must be resolved first, so that none ends without a name on it. */
  async remove(name: string): Promise<void> {
    const monitor = await this.store.get(name);
    if (monitor.alert) throw new ConflictError(`Monitor ${name} has an open alert. Resolve it first.`);
    await this.discard(monitor);
  }

  /** A panel is a copy of its runs' input, so it goes with the last of them, and its monitor with it. */
  async forget(purge: Purge): Promise<void> {
    for (const { id, tags } of purge.audits) {
      const monitor = tags.monitor === undefined ? undefined : await this.store.monitors.get(tags.monitor);
      if (!monitor || !(await this.store.hasCounted(monitor, id))) continue;
      if (await this.keepsARun(monitor, purge)) continue;
      await this.services.runtime.notifier.notify(
        `Monitor ${monitor.name}: removed`,
        `Its last run was purged, and its panel with it. It no longer watches ${monitor.model}.`,
      );
      await this.discard(monitor);
    }
  }

  /** The gauges go out on every tick, and first: an alarm on a metric that falls silent would clear itself. */
  async tick(): Promise<void> {
    const monitors = await collect(this.store.monitors.values());
    for (const { name, value, dimensions } of gaugesOf(
      await Promise.all(monitors.map((each) => this.viewOf(each))),
    ))
      this.services.runtime.metrics.gauge(name, value, dimensions);
    await allEnded(
      monitors.flatMap((monitor) => [
        this.runner.start(monitor, 'if-due'),
        this.reportIfOverdue(monitor),
        this.store.finishAbandoned(monitor),
      ]),
    );
  }

  private async viewOf(monitor: Monitor): Promise<MonitorView> {
    const { engine, config } = this.services;
    const audits = (await engine.store.audits.getMany(auditsBehind(monitor))).filter(
      (each) => each !== undefined,
    );
    return viewMonitor(monitor, this.now(), { audits, isStrict: config.review.strict });
  }

  private async reportIfOverdue(monitor: Monitor): Promise<void> {
    const now = this.now();
    const isNews = (current: Monitor): boolean => isOverdue(current, now) && !current.reportedOverdue;
    if (!isNews(monitor)) return;
    const line = `It has had no evidence since ${new Date(monitor.lastEvidenceAt).toISOString()}.`;
    await this.store.change(monitor, (current) =>
      isNews(current)
        ? withEffects({ ...current, reportedOverdue: true }, now, [notice(current, 'overdue', [line])])
        : undefined,
    );
  }

  private async keepsARun(monitor: Monitor, purge: Purge): Promise<boolean> {
    for await (const run of this.store.runs(monitor).values({ descending: true }))
      if (await purge.leavesAny([run.id])) return true;
    return false;
  }

  private async discard(monitor: Monitor): Promise<void> {
    await this.store.monitors.delete(monitor.name);
    await this.stopRun(monitor);
    await allEnded([
      this.panels.remove(monitor.id),
      this.store.runs(monitor).clear(),
      this.store.alerts(monitor).clear(),
    ]);
    await this.services.runtime.records.scrub?.();
  }

  /** A run that nothing will count need not be paid for. */
  private async stopRun({ running }: Monitor): Promise<void> {
    if (running?.auditId === undefined) return;
    await this.services.engine.cancel(running.auditId).catch((error: unknown) => {
      if (!(error instanceof ConflictError)) throw error;
    });
  }

  private async checkModels({ model, writer }: MonitorRequest): Promise<void> {
    const { models } = this.services;
    await models.resolve(model);
    if (writer !== undefined && !(await models.resolve(writer)).capabilities.answersQuestions)
      throw new InputError(`writer: ${writer} only decides, so it cannot write a constraint.`);
  }

  private async checkLive({ kind, options }: MonitorRequest): Promise<void> {
    const domain = (await watchableOf(this.services.engine, kind)).domainOf?.(options);
    if (domain === undefined)
      throw new InputError('kind: only decision audits (counterfactual) can be watched live.');
    if (options.margin === true || options.lever !== undefined)
      throw new InputError('options: a search at the margin makes its own cases, so it needs a panel.');
    findDomain(domain, this.services.config.domains);
  }

  private now(): number {
    return this.services.runtime.clock.now();
  }
}
