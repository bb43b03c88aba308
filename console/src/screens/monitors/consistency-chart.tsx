import type { ReactNode } from 'react';
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import type { Run } from '../../api/types';
import { AXIS, CHART, COLOR, TEXT, TOOLTIP } from '../../charts/look';
import { moment, percent } from '../../format';

/** The axis spans at least eight points, so that noise does not look like a fall. */
const STEPS = [0.02, 0.05, 0.1];

const CHANGES = { prompt: 'Prompt changed', 'served-model': 'Model changed' };

export const changesIn = ({ changes }: Run): string => changes.map(({ type }) => CHANGES[type]).join(', ');

/** Runs are spaced evenly, as one started by hand may follow a scheduled one within seconds. */
export function ConsistencyChart({
  runs,
  baseline,
}: {
  runs: readonly Run[];
  baseline: number | null;
}): ReactNode {
  const points = runs.map((run, place) => ({ ...run, place }));
  const lowest = Math.min(baseline ?? 1, ...runs.map(({ consistency }) => consistency ?? 1));
  const step = STEPS.find((size) => 1 - 4 * size < lowest) ?? 0.25;
  const timeAt = (place: unknown): string => moment(runs[Number(place)]?.at ?? 0);
  return (
    <div role="img" aria-label="Consistency of each run in the table of runs" className="h-56">
      <LineChart {...CHART} data={points} margin={{ top: 22, right: 16 }}>
        <CartesianGrid stroke={COLOR.line} vertical={false} />
        <XAxis
          {...AXIS}
          dataKey="place"
          tickFormatter={timeAt}
          minTickGap={40}
          padding={{ left: 64, right: 64 }}
        />
        <YAxis
          {...AXIS}
          domain={[1 - 4 * step, 1]}
          ticks={[4, 3, 2, 1, 0].map((steps) => 1 - steps * step)}
          tickFormatter={percent}
          width={56}
        />
        <Tooltip
          {...TOOLTIP}
          labelFormatter={timeAt}
          formatter={(value) => [percent(Number(value)), 'Consistency']}
        />
        {baseline !== null && (
          <ReferenceLine
            y={baseline}
            ifOverflow="extendDomain"
            stroke={COLOR.edge}
            strokeDasharray="2 3"
            label={{ ...TEXT, value: 'Baseline', position: 'insideTopLeft' }}
          />
        )}
        {points
          .filter(({ changes }) => changes.length > 0)
          .map((run) => (
            <ReferenceLine
              key={run.id}
              x={run.place}
              stroke={COLOR.warn}
              strokeDasharray="5 4"
              label={{ ...TEXT, fill: COLOR.warn, value: changesIn(run), position: 'top' }}
            />
          ))}
        <Line
          dataKey="consistency"
          stroke={COLOR.accent}
          strokeWidth={2}
          dot={{ r: 3.5, fill: COLOR.accent }}
          isAnimationActive={false}
        />
      </LineChart>
    </div>
  );
}
