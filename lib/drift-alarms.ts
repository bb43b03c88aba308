import { Aws } from 'aws-cdk-lib/core';
import { MathExpression, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { GAUGES } from '../shared/drift/monitors/gauges.js';
import { METRICS_NAMESPACE } from '../shared/runtime/aws/settings.js';
import { productMetric, type Monitoring } from './monitoring.js';

/** Monitors are added while the stack runs, so a graph finds them by search. */
function byMonitor(metricName: string): MathExpression[] {
  const query = `{${METRICS_NAMESPACE},monitor,service} MetricName="${metricName}" service="${Aws.STACK_NAME}"`;
  return [new MathExpression({ expression: `SEARCH('${query}', 'Average')`, label: '' })];
}

/** The tick writes these gauges every minute. If it stops, each alarm keeps its state, and the heartbeat's is raised. */
export function watchDrift(monitoring: Monitoring): void {
  const drifting = productMetric(GAUGES.drifting, 'Maximum');
  const overdue = productMetric(GAUGES.overdue, 'Maximum');
  monitoring.addAlarm('Drift', {
    alarmDescription:
      'A monitor has found drift. This stays raised until a person resolves it. See "evenhand monitor list".',
    metric: drifting,
    treatMissingData: TreatMissingData.IGNORE,
  });
  monitoring.addAlarm('OverdueMonitors', {
    alarmDescription: 'A monitor has gone past its interval with no evidence, so drift would go unseen.',
    metric: overdue,
    treatMissingData: TreatMissingData.IGNORE,
  });
  monitoring.addGraphs({
    Monitors: [drifting, overdue],
    Consistency: byMonitor(GAUGES.consistency),
    'Favorable answers': byMonitor(GAUGES.favorable),
    'Largest gap': byMonitor(GAUGES.gap),
  });
}
