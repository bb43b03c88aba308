import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { ComparisonOperator, TreatMissingData, type Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { Queue } from 'aws-cdk-lib/aws-sqs';
import { verdictSchema } from '../shared/engine/verdict.js';
import type { Functions } from './functions.js';
import { productMetric, type Monitoring } from './monitoring.js';
import type { Queues } from './queues.js';

export interface Pipeline {
  readonly restApi: RestApi;
  readonly functions: Functions;
  readonly queues: Queues;
}

export function watchPipeline(monitoring: Monitoring, pipeline: Pipeline): void {
  addAlarms(monitoring, pipeline);
  addGraphs(monitoring, pipeline);
}

function addAlarms(monitoring: Monitoring, { restApi, queues }: Pipeline): void {
  monitoring.addAlarm('DeadLetters', {
    alarmDescription:
      'A step of an audit failed on every delivery, and was recorded as failed. See the logs.',
    metric: productMetric('DeadLetters', 'Sum'),
  });
  monitoring.addAlarm('UnhandledDeadLetters', {
    alarmDescription:
      'A dead letter has waited for 15 minutes, so the function that records them is failing too.',
    metric: queues.deadSteps.metricApproximateAgeOfOldestMessage(),
    threshold: 15 * 60,
  });
  monitoring.addAlarm('DeadManifests', {
    alarmDescription: 'A manifest in S3 could not be handled. Mend the cause, then redrive the queue.',
    metric: queues.deadManifests.metricApproximateNumberOfMessagesVisible(),
  });
  monitoring.addAlarm('ApiErrors', {
    alarmDescription: 'The API answered with a server error.',
    metric: restApi.metricServerError(),
  });
  // If the tick stops, these gauges stop too, and that is no sign of health.
  monitoring.addAlarm('StuckAudits', {
    alarmDescription: 'An audit has not moved for 30 minutes.',
    metric: productMetric('StuckAudits', 'Maximum'),
    treatMissingData: TreatMissingData.IGNORE,
  });
  monitoring.addAlarm('PausedAudits', {
    alarmDescription: 'An audit is paused, as a rule for a key or a quota. "evenhand show" says why.',
    metric: productMetric('PausedAudits', 'Maximum'),
    treatMissingData: TreatMissingData.IGNORE,
  });
  monitoring.addAlarm('Heartbeat', {
    alarmDescription:
      'The scheduled work has not finished for 15 minutes, so other alarms may be out of date.',
    metric: productMetric('Heartbeat', 'Sum'),
    comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
    evaluationPeriods: 3,
    treatMissingData: TreatMissingData.BREACHING,
  });
}

function addGraphs(monitoring: Monitoring, { restApi, functions, queues }: Pipeline): void {
  const counts = (...names: string[]): Metric[] => names.map((name) => productMetric(name, 'Sum'));
  const lanes: Queue[] = [...Object.values(queues.plans), ...Object.values(queues.tasks)];
  monitoring.addGraphs({
    'Open audits': ['ActiveAudits', 'PausedAudits', 'StuckAudits'].map((name) =>
      productMetric(name, 'Maximum'),
    ),
    Verdicts: verdictSchema.options.map((verdict) => productMetric('AuditsEnded', 'Sum', { verdict })),
    Work: counts('AuditsSubmitted', 'ItemsAudited'),
  });
  monitoring.addGraphs({
    'API requests': [restApi.metricCount(), restApi.metricClientError(), restApi.metricServerError()],
    'API latency': ['p50', 'p99'].map((statistic) => restApi.metricLatency({ statistic })),
    'Oldest waiting message': lanes.map((queue) =>
      queue.metricApproximateAgeOfOldestMessage({ label: queue.node.id }),
    ),
  });
  monitoring.addGraphs({
    'Failed work': counts('FailedMessages', 'DeadLetters', 'BatchesRefused'),
    'Function errors': functions.all.map((each) => each.function.metricErrors({ label: each.node.id })),
    'Function throttles': functions.all.map((each) => each.function.metricThrottles({ label: each.node.id })),
  });
}
