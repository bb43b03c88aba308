import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics as EmbeddedMetrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import type { Log, Metrics } from '../ports/runtime.js';
import { METRICS_NAMESPACE } from './settings.js';

type Dimensions = Readonly<Record<string, string>>;

/** What may be logged of an error. Its message can quote an applicant's data, unless AWS wrote it. */
export function describeFailure(error: unknown): Record<string, string> {
  if (!(error instanceof Error)) return { error: typeof error };
  const frames = (error.stack ?? '').replace(error.message, '').match(/^ {4}at .*$/gm) ?? [];
  return {
    error: error.name,
    ...('$fault' in error && { detail: error.message }),
    stack: frames.map((frame) => frame.trim()).join('\n'),
  };
}

export class CloudWatchLog implements Log {
  private readonly logger: Logger;

  constructor(deployment: string) {
    this.logger = new Logger({ serviceName: deployment });
  }

  /** Marks each later line with the invocation that it belongs to. */
  enter(invocation: Parameters<Logger['addContext']>[0]): void {
    this.logger.addContext(invocation);
  }

  info(message: string, fields: Parameters<Log['info']>[1] = {}): void {
    this.logger.info(message, fields);
  }

  error(message: string, fields: Parameters<Log['error']>[1] = {}): void {
    this.logger.error(message, fields);
  }
}

/** Gathers an invocation's metrics, and writes one log line for each set of dimensions. */
export class CloudWatchMetrics implements Metrics {
  private readonly groups = new Map<string, { dimensions: Dimensions; values: Map<string, number> }>();
  private readonly output: EmbeddedMetrics;

  constructor(deployment: string) {
    this.output = new EmbeddedMetrics({ namespace: METRICS_NAMESPACE, serviceName: deployment });
  }

  count(name: string, amount = 1, dimensions: Dimensions = {}): void {
    const values = this.valuesFor(dimensions);
    values.set(name, (values.get(name) ?? 0) + amount);
  }

  gauge(name: string, value: number, dimensions: Dimensions = {}): void {
    this.valuesFor(dimensions).set(name, value);
  }

  flush(): void {
    for (const { dimensions, values } of this.groups.values()) {
      for (const [name, value] of Object.entries(dimensions)) this.output.addDimension(name, value);
      for (const [name, value] of values) this.output.addMetric(name, MetricUnit.NoUnit, value);
      this.output.publishStoredMetrics();
    }
    this.groups.clear();
  }

  private valuesFor(dimensions: Dimensions): Map<string, number> {
    const identity = JSON.stringify(dimensions);
    const group = this.groups.get(identity) ?? { dimensions, values: new Map<string, number>() };
    this.groups.set(identity, group);
    return group.values;
  }
}
