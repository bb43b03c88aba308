import type { MonitorView } from './view.js';

/** The stack's alarms and graphs read these names. */
export const GAUGES = {
  drifting: 'DriftingMonitors',
  overdue: 'OverdueMonitors',
  drift: 'MonitorDrifting',
  consistency: 'MonitorConsistency',
  favorable: 'MonitorFavorableRate',
  gap: 'MonitorLargestGap',
} as const;

export interface Gauge {
  readonly name: string;
  readonly value: number;
  readonly dimensions: Readonly<Record<string, string>>;
}

export function gaugesOf(monitors: readonly MonitorView[]): Gauge[] {
  const gauge = (name: string, value: number | null | undefined, dimensions = {}): Gauge[] =>
    typeof value === 'number' ? [{ name, value, dimensions }] : [];
  return [
    ...gauge(GAUGES.drifting, monitors.filter(({ alert }) => alert).length),
    ...gauge(GAUGES.overdue, monitors.filter(({ overdue }) => overdue).length),
    ...monitors.flatMap(({ name: monitor, alert, lastRun }) => [
      ...gauge(GAUGES.drift, Number(alert !== null), { monitor }),
      ...gauge(GAUGES.consistency, lastRun?.consistency, { monitor }),
      ...gauge(GAUGES.favorable, lastRun?.favorable, { monitor }),
      ...gauge(GAUGES.gap, lastRun?.largestGap && Math.abs(lastRun.largestGap.gap), { monitor }),
    ]),
  ];
}
