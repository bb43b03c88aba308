import type { Observation, Row } from './observation.js';

/** How monitors and comparisons read one kind of audit. Specs, items and results are as the engine stores them. */
export interface Watchable {
  /** An item that no reply came for is left out: an outage says nothing about the model. */
  observe(spec: unknown, results: AsyncIterable<unknown>, judged: boolean): AsyncIterable<Observation>;
  /** The system prompt that the audit ran under, and the domain if it has one. */
  setting(spec: unknown): { prompt: string | null; domain?: string };
  /** An item as a row of input, unless it was rejected. A kind that takes only files has no rows. */
  readonly rowOf?: (item: unknown) => Row | undefined;
  /** The options that make an audit take each item once. */
  readonly once: Readonly<Record<string, unknown>>;
}
