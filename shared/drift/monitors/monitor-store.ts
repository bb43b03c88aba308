import { Collection } from '../../runtime/ports/collection.js';
import type { Runtime } from '../../runtime/ports/runtime.js';
import { NotFoundError } from '../../support/errors.js';
import {
  alertSchema,
  monitorSchema,
  runSchema,
  type Alert,
  type Effect,
  type Monitor,
  type Run,
} from './monitor.js';

/** Hears what monitors find. A call may be repeated. */
export interface MonitorListener {
  /** An alert was raised or, if it has a resolution, resolved. */
  onAlert(monitor: Monitor, alert: Alert): Promise<void>;
  onStandingGaps(monitor: Monitor, found: Extract<Effect, { type: 'standing-gaps' }>): Promise<void>;
}

/** Whoever stored an effect carries it out. After this long, the tick takes it that they died. */
const ABANDONED_AFTER_MS = 5 * 60_000;

type Change = (monitor: Monitor) => Monitor | undefined | Promise<Monitor | undefined>;

/** Where monitors are kept. A change and all that must follow from it are one write, so a crash loses neither. */
export class MonitorStore {
  readonly monitors: Collection<Monitor>;

  constructor(
    private readonly runtime: Runtime,
    private readonly listener: MonitorListener,
  ) {
    this.monitors = new Collection(runtime.records, 'monitors', monitorSchema);
  }

  runs({ id }: Monitor): Collection<Run> {
    return new Collection(this.runtime.records, `monitor/${id}/runs`, runSchema);
  }

  alerts({ id }: Monitor): Collection<Alert> {
    return new Collection(this.runtime.records, `monitor/${id}/alerts`, alertSchema);
  }

  async get(name: string): Promise<Monitor> {
    const monitor = await this.monitors.get(name);
    if (!monitor) throw new NotFoundError(`There is no monitor "${name}".`);
    return monitor;
  }

  /** A compare-and-swap, and then its effects. Resolves to `undefined` if nothing was changed. */
  async change({ name, id }: Pick<Monitor, 'name' | 'id'>, change: Change): Promise<Monitor | undefined> {
    for (;;) {
      const stored = await this.monitors.read(name);
      if (stored?.value.id !== id) return undefined;
      const next = await change(stored.value);
      if (!next) return undefined;
      if (!(await this.monitors.put(name, next, stored.version + 1))) continue;
      const earlier = new Set(stored.value.outbox.map((effect) => effect.id));
      await this.carryOut(
        next,
        next.outbox.filter((effect) => !earlier.has(effect.id)),
      );
      return next;
    }
  }

  /** Call it inside `change`. A run leaves the outbox only once it is in the history, so one of the two has it. */
  async hasCounted(monitor: Monitor, runId: string): Promise<boolean> {
    const isWaiting = monitor.outbox.some((effect) => effect.type === 'run' && effect.run.id === runId);
    return isWaiting || (await this.runs(monitor).get(runId)) !== undefined;
  }

  finishAbandoned(monitor: Monitor): Promise<void> {
    const before = this.runtime.clock.now() - ABANDONED_AFTER_MS;
    return this.carryOut(
      monitor,
      monitor.outbox.filter(({ at }) => at < before),
    );
  }

  private async carryOut(monitor: Monitor, effects: readonly Effect[]): Promise<void> {
    for (const effect of effects) {
      await this.perform(monitor, effect);
      await this.monitors.update(
        monitor.name,
        (current) => current && { ...current, outbox: current.outbox.filter(({ id }) => id !== effect.id) },
      );
    }
  }

  private async perform(monitor: Monitor, effect: Effect): Promise<unknown> {
    switch (effect.type) {
      case 'run':
        return this.runs(monitor).insert(effect.run.id, effect.run);
      case 'notice':
        return this.runtime.notifier.notify(effect.subject, effect.text);
      case 'standing-gaps':
        return this.listener.onStandingGaps(monitor, effect);
      case 'alert':
        await this.alerts(monitor).put(effect.alert.id, effect.alert, effect.alert.resolution ? 2 : 1);
        return this.listener.onAlert(monitor, effect.alert);
    }
  }
}
