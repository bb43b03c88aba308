import { z } from 'zod';
import { Collection } from './collection.js';
import type { Runtime } from './runtime.js';

/** How long a request, and the scheduled work, may each spend on older data. */
export const UPGRADE_MS = { request: 5000, tick: 30_000 };

const progressSchema = z.object({ format: z.literal(1), after: z.string().optional(), done: z.boolean() });

/** One pass over a collection, which brings what an earlier version stored up to date. */
export class Upgrade<T> {
  private readonly progress: Collection<z.infer<typeof progressSchema>>;
  private isDone = false;

  constructor(
    private readonly runtime: Pick<Runtime, 'records' | 'clock'>,
    private readonly name: string,
    private readonly source: Collection<T>,
    /** Says whether the value needed work. It must be safe to repeat. */
    private readonly upgrade: (value: T) => Promise<boolean>,
  ) {
    this.progress = new Collection(runtime.records, 'upgrades', progressSchema);
  }

  /** It stops between values when its time is up, and goes on from there when next called. */
  async run(allowedMs = UPGRADE_MS.request): Promise<void> {
    if (!this.isDone) this.isDone = await this.goOnUntil(this.runtime.clock.now() + allowedMs);
  }

  private async goOnUntil(stopAt: number): Promise<boolean> {
    const { after, done = false } = (await this.progress.get(this.name)) ?? {};
    if (done) return true;
    for await (const { key, value } of this.source.scan({ after })) {
      const didWork = await this.upgrade(value);
      const isLate = this.runtime.clock.now() > stopAt;
      if (didWork || isLate)
        await this.progress.putMany([[this.name, { format: 1, after: key, done: false }]]);
      if (isLate) return false;
    }
    await this.progress.putMany([[this.name, { format: 1, done: true }]]);
    return true;
  }
}
