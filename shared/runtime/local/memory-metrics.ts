import type { Metrics, Series } from '../ports/runtime.js';

type Dimensions = Readonly<Record<string, string>>;

/** Holds this process's metrics, to be read on request. */
export class MemoryMetrics implements Metrics {
  private readonly byIdentity = new Map<string, Series>();

  count(name: string, amount = 1, dimensions: Dimensions = {}): void {
    this.find('counter', name, dimensions).value += amount;
  }

  gauge(name: string, value: number, dimensions: Dimensions = {}): void {
    this.find('gauge', name, dimensions).value = value;
  }

  series(): Series[] {
    return [...this.byIdentity.values()];
  }

  private find(type: Series['type'], name: string, dimensions: Dimensions): Series {
    const identity = name + JSON.stringify(dimensions);
    const series = this.byIdentity.get(identity) ?? { type, name, dimensions, value: 0 };
    this.byIdentity.set(identity, series);
    return series;
  }
}
