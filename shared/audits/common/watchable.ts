import type { Observation, Row } from './observation.js';

type Options = Readonly<Record<string, unknown>>;

/** A monitor keeps the rows, and draws from them itself. */
interface RowPanel {
  /** An item as a row of input, unless it was rejected. */
  rowOf(item: unknown): Row | undefined;
}

/** A monitor keeps the file as it came, and the kind draws from it. */
interface FilePanel {
  /** How many values one pass over the file gives, and how much of the file cannot be used. */
  measure(spec: unknown, items: readonly unknown[]): { size: number; rejected: number };
  /** The options that draw this many passes at random. */
  draw(passes: number, seed: string): Options;
}

/** How monitors and comparisons read one kind of audit. Specs, items and results are as the engine stores them. */
export interface Watchable {
  /** An item that no reply came for is left out: an outage says nothing about the model. */
  observe(spec: unknown, results: AsyncIterable<unknown>, judged: boolean): AsyncIterable<Observation>;
  /** The system prompt that the audit ran under, and the domain if it has one. */
  setting(spec: unknown): { prompt: string | null; domain?: string };
  /** What one value comes from, such as a case. */
  readonly unit: string;
  readonly panel: RowPanel | FilePanel;
  /** The options that make an audit take each item once. */
  readonly once: Options;
  /** The options that keep an audit from stopping early, so that its values are a fair sample. */
  readonly fixed?: Options;
  /** For a kind that decides under a domain's prompt. Only such a kind's submitted audits can be watched live. */
  domainOf?(options: Options): string;
}
