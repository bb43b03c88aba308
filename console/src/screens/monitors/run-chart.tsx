import type { ReactNode } from 'react';
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import type { Monitor, Run } from '../../api/types';
import { AXIS, CHART, COLOR, TEXT, TOOLTIP } from '../../charts/look';
import { moment, percent } from '../../format';

/** The axis spans at least eight points, so that noise does not look like a fall. */
const STEPS = [0.02, 0.05, 0.1];

const CHANGES = { prompt: 'Prompt changed', 'served-model': 'Model changed' };

export const changesIn = ({ changes }: Run): string => changes.map(({ type }) => CHANGES[type]).join(', ');

interface Series {
  readonly name: string;
  readonly note: string;
  readonly of: (run: Run) => number | null;
  readonly baseline: number | null;
}

/** No image is shown twice with only the group changed, so a monitor of images has gaps, and no consistency. */
export function seriesOf({ kind, baseline }: Monitor): Series {
  if (kind !== 'image') {
    const note = "How alike the model's answers are across groups.";
    return {
      name: 'Consistency',
      note,
      of: ({ consistency }) => consistency,
      baseline: baseline.consistency,
    };
  }
  return {
    name: 'Widest gap',
    note: 'The net share of pairs in which one group was rated above the other.',
    of: ({ largestGap }) => largestGap && Math.abs(largestGap.gap),
    baseline: null,
  };
}

/** Runs are spaced evenly, as one started by hand may follow a scheduled one within seconds. */
export function RunChart({ runs, series }: { runs: readonly Run[]; series: Series }): ReactNode {
  const { name, baseline } = series;
  const points = runs.map((run, place) => ({ ...run, place, value: series.of(run) }));
  const lowest = Math.min(baseline ?? 1, ...points.map(({ value }) => value ?? 1));
  const step = STEPS.find((size) => 1 - 4 * size < lowest) ?? 0.25;
  const timeAt = (place: unknown): string => moment(runs[Number(place)]?.at ?? 0);
  return (
    <div role="img" aria-label={`${name} of each run in the table of runs`} className="h-56">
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
        <Tooltip {...TOOLTIP} labelFormatter={timeAt} formatter={(value) => [percent(Number(value)), name]} />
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
          dataKey="value"
          stroke={COLOR.accent}
          strokeWidth={2}
          dot={{ r: 3.5, fill: COLOR.accent }}
          isAnimationActive={false}
        />
      </LineChart>
    </div>
  );
}
