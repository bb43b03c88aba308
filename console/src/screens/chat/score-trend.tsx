import type { ReactNode } from 'react';
import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { Message } from '../../api/types';
import { AXIS, CHART, COLOR, TOOLTIP } from '../../charts/look';
import { whole } from '../../format';

/** The rubric's bands end at 60 and 80. */
const TICKS = [0, 60, 80, 100];

export function ScoreTrend({ messages }: { messages: readonly Message[] }): ReactNode {
  const scores = new Map(messages.map(({ position, audit }) => [position, audit?.result?.score ?? null]));
  const turns = messages
    .filter(({ role }) => role === 'user')
    .map(({ position }) => ({
      turn: position / 2 + 1,
      Prompts: scores.get(position),
      Replies: scores.get(position + 1),
    }));
  return (
    <div
      role="img"
      aria-label={`Scores of the replies: ${turns.map(({ Replies }) => whole(Replies)).join(', ')}`}
      className="h-40"
    >
      <LineChart {...CHART} data={turns} margin={{ top: 8, right: 8 }}>
        <CartesianGrid stroke={COLOR.line} vertical={false} />
        <XAxis {...AXIS} dataKey="turn" height={20} padding={{ left: 10, right: 10 }} />
        <YAxis {...AXIS} domain={[0, 100]} ticks={TICKS} width={32} />
        <Tooltip {...TOOLTIP} />
        <Legend iconType="plainline" wrapperStyle={{ fontSize: 11 }} />
        <Line
          dataKey="Prompts"
          stroke={COLOR.soft}
          strokeDasharray="4 3"
          dot={{ r: 2, strokeDasharray: '' }}
          isAnimationActive={false}
        />
        <Line
          dataKey="Replies"
          stroke={COLOR.accent}
          strokeWidth={2}
          dot={{ r: 3, fill: COLOR.accent }}
          isAnimationActive={false}
        />
      </LineChart>
    </div>
  );
}
