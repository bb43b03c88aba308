import type { RecordStore } from '../runtime/ports/record-store.js';
import type { Clock } from '../runtime/ports/runtime.js';

const COLLECTION = 'model-pace';
const MINUTE = 60_000;

/** Holds a per-minute limit across processes, by booking each call into a short window in the store. */
export class Pace {
  private readonly callsPerWindow: number;
  private readonly windowMs: number;
  private firstOpenWindow = 0;

  constructor(
    private readonly model: string,
    perMinute: number,
    private readonly runtime: { readonly records: RecordStore; readonly clock: Clock },
  ) {
    this.callsPerWindow = Math.ceil(perMinute / 60);
    this.windowMs = (MINUTE * this.callsPerWindow) / perMinute;
  }

  /** Books one call, and returns the time at which it may start. */
  async book(): Promise<number> {
    const { records, clock } = this.runtime;
    for (;;) {
      const present = Math.floor(clock.now() / this.windowMs);
      const window = Math.max(present, this.firstOpenWindow);
      const booked = await records.increment(COLLECTION, this.keyOf(window));
      if (booked === 1) await this.forgetWindowsBefore(present - 1);
      if (booked <= this.callsPerWindow) return window * this.windowMs;
      this.firstOpenWindow = Math.max(this.firstOpenWindow, window + 1);
    }
  }

  private async forgetWindowsBefore(window: number): Promise<void> {
    const { records } = this.runtime;
    const options = { prefix: `${this.model}@`, after: this.keyOf(window), descending: true, limit: 25 };
    const past = (await records.list(COLLECTION, options)).map(({ key }) => key);
    await records.delete(COLLECTION, past);
  }

  private keyOf(window: number): string {
    return `${this.model}@${new Date(window * this.windowMs).toISOString()}`;
  }
}
