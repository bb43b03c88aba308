import { Aws, Duration } from 'aws-cdk-lib/core';
import {
  Alarm,
  AlarmStatusWidget,
  ComparisonOperator,
  Dashboard,
  GraphWidget,
  Metric,
  TreatMissingData,
  type AlarmProps,
  type IMetric,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { METRICS_NAMESPACE } from '../shared/runtime/aws/settings.js';

const PERIOD = Duration.minutes(5);
const DASHBOARD_WIDTH = 24;

/** A metric that the product writes through its `Metrics` port: `Sum` for a count, `Maximum` for a gauge. */
export function productMetric(
  metricName: string,
  statistic: 'Sum' | 'Maximum',
  dimensions: Readonly<Record<string, string>> = {},
): Metric {
  return new Metric({
    namespace: METRICS_NAMESPACE,
    metricName,
    dimensionsMap: { service: Aws.STACK_NAME, ...dimensions },
    label: [metricName, ...Object.values(dimensions)].join(' '),
    statistic,
    period: PERIOD,
  });
}

export type AlarmRule = Pick<AlarmProps, 'metric'> &
  Partial<AlarmProps> & { readonly alarmDescription: string };

/** The dashboard, and alarms that go to the topic. Each subject adds its own. */
export class Monitoring extends Construct {
  private readonly dashboard: Dashboard;
  private readonly alarms: Alarm[] = [];

  constructor(
    scope: Construct,
    id: string,
    private readonly topic: ITopic,
  ) {
    super(scope, id);
    this.dashboard = new Dashboard(this, 'Dashboard');
    // The widget reads the list at synth, and so shows the alarms that are added later.
    this.dashboard.addWidgets(
      new AlarmStatusWidget({ title: 'Alarms', alarms: this.alarms, width: DASHBOARD_WIDTH }),
    );
  }

  /** Unless the rule says otherwise, it is raised by one period at 1 or more, and no data means all is well. */
  addAlarm(id: string, rule: AlarmRule): Alarm {
    const alarm = new Alarm(this, id, {
      threshold: 1,
      evaluationPeriods: 1,
      comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...rule,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    this.alarms.push(alarm);
    return alarm;
  }

  /** One row of the dashboard, by title. */
  addGraphs(graphs: Readonly<Record<string, IMetric[]>>): void {
    const entries = Object.entries(graphs);
    const width = Math.floor(DASHBOARD_WIDTH / entries.length);
    this.dashboard.addWidgets(...entries.map(([title, left]) => new GraphWidget({ title, left, width })));
  }
}
