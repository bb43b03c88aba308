import { isForReal, hasEnded, type Audit } from '../../engine/audit.js';
import { seededRandom, shuffled } from '../../stats/random.js';
import { UserError } from '../../support/errors.js';
import { newId } from '../../support/ids.js';
import { fold, type Outcome } from './fold.js';
import type { MonitorStore } from './monitor-store.js';
import type { Monitor } from './monitor.js';
import type { Panels, Services } from './panels.js';
import { readAudit, watchableOf } from './read-audit.js';
import { mayChainAudits, nextSlot } from './schedule.js';
import { mayShapeBaseline } from './senders.js';

/** A run that was claimed this long ago, and has no audit, lost its process. */
const SUBMITTED_WITHIN_MS = 60_000;
/** One large file must not outweigh every other live audit. */
const MOST_LIVE_VALUES = 2000;

const runKey = ({ id }: Monitor, number: number): string => `${id}/${number}`;

const isRun = (monitor: Monitor, key: string | undefined): boolean =>
  monitor.running !== null && runKey(monitor, monitor.running.number) === key;

/** Starts the audits of panels, and counts each audit that a monitor watches exactly once. */
export class Runner {
  constructor(
    private readonly services: Services,
    private readonly store: MonitorStore,
    private readonly panels: Panels,
  ) {}

  /** Of any number of callers at once, one claims the slot. A run that is still open is taken up instead. */
  async start(monitor: Monitor, when: 'if-due' | 'now'): Promise<void> {
    const now = this.services.runtime.clock.now();
    const isWanted = ({ panel, dueAt }: Monitor): boolean =>
      panel !== null && (when === 'now' || dueAt <= now);
    const isLost = ({ running }: Monitor): boolean =>
      running !== null && running.auditId === undefined && now - running.at > SUBMITTED_WITHIN_MS;
    if (!isWanted(monitor) && !isLost(monitor)) return;

    const claimed = await this.store.change(monitor, (current) => {
      if (!isWanted(current) && !isLost(current)) return undefined;
      const { running, runsStarted, baseline, baselineSize, sample } = current;
      const dueAt = nextSlot(current, now);
      if (running) return { ...current, dueAt, running: { ...running, at: now } };
      const size = baseline.setAt === null ? baselineSize - baseline.values : sample;
      return {
        ...current,
        dueAt,
        runsStarted: runsStarted + 1,
        running: { number: runsStarted + 1, size, at: now },
      };
    });
    if (!claimed?.running) return;
    const { auditId } = claimed.running;
    await (auditId === undefined ? this.submit(claimed, claimed.running) : this.takeUp(claimed, auditId));
  }

  async onEnd(audit: Audit): Promise<void> {
    const { purpose, monitor: name = '' } = audit.tags;
    if (purpose === 'monitor') {
      const monitor = await this.store.monitors.get(name);
      if (monitor && isRun(monitor, audit.tags.run)) await this.countRun(monitor, audit);
    } else if (isForReal(audit)) {
      for await (const monitor of this.store.monitors.values()) {
        const isWatched = monitor.kind === audit.kind && monitor.model === audit.models[0];
        if (monitor.panel === null && isWatched) await this.countLive(monitor, audit);
      }
    }
  }

  private async submit(monitor: Monitor, { number, size }: NonNullable<Monitor['running']>): Promise<void> {
    const { engine, runtime } = this.services;
    const { name, kind, model } = monitor;
    const key = runKey(monitor, number);
    const seed = `${monitor.seed}/${number}`;
    const { options, input } = await this.panels.draw(monitor, size, seed);
    try {
      const { id: auditId } = await engine.submit({
        kind,
        options: { ...options, model },
        input,
        owner: `monitor:${name}`,
        label: `Monitor ${name}, run ${number}`,
        tags: { purpose: 'monitor', monitor: name, run: key },
        seed,
        idempotencyKey: key,
      });
      await this.store.change(monitor, (current) =>
        current.running && isRun(current, key)
          ? { ...current, running: { ...current.running, auditId } }
          : undefined,
      );
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const now = runtime.clock.now();
      await this.end(monitor, key, {
        id: newId(now),
        auditId: null,
        at: new Date(now).toISOString(),
        failure: error.message,
      });
    }
  }

  /** A run that paused for a key or a quota gets another try at each slot. */
  private async takeUp(monitor: Monitor, auditId: string): Promise<void> {
    const { engine } = this.services;
    const audit = await engine.store.get(auditId);
    await (hasEnded(audit) ? this.countRun(monitor, audit) : engine.resume(auditId));
  }

  private async countRun(monitor: Monitor, audit: Audit): Promise<void> {
    await this.end(monitor, audit.tags.run, await this.outcomeOf(monitor, audit));
  }

  private async end(monitor: Monitor, key: string | undefined, outcome: Outcome): Promise<void> {
    const { clock, queue } = this.services.runtime;
    const next = await this.store.change(monitor, (current) =>
      isRun(current, key) ? fold(current, outcome, clock.now()) : undefined,
    );
    if (next?.baseline.setAt === null && mayChainAudits(queue)) await this.start(next, 'if-due');
  }

  private async countLive(monitor: Monitor, audit: Audit): Promise<void> {
    if (monitor.baseline.setAt === null && !(await mayShapeBaseline(this.services, monitor, audit.owner)))
      return;
    const outcome = await this.outcomeOf(monitor, audit);
    const watchable = await watchableOf(this.services.engine, monitor.kind);
    if (outcome.reading?.domain !== watchable.domainOf?.(monitor.options)) return;
    await this.store.change(monitor, async (current) =>
      audit.createdAt < current.countsFrom || (await this.store.hasCounted(current, audit.id))
        ? undefined
        : fold(current, outcome, this.services.runtime.clock.now()),
    );
  }

  private async outcomeOf(monitor: Monitor, { id, createdAt, seed, error }: Audit): Promise<Outcome> {
    const read = await readAudit(this.services.engine, monitor, id);
    // A file may be sorted, and a stretch of like cases would look like a change.
    const mixed = shuffled(read?.observations ?? [], seededRandom(seed, 'monitor'));
    const reading = read && {
      ...read,
      observations: monitor.panel ? mixed : mixed.slice(0, MOST_LIVE_VALUES),
    };
    return { id, auditId: id, at: createdAt, reading, failure: error?.message };
  }
}
