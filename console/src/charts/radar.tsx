import type { ReactElement, ReactNode } from 'react';
import { PolarAngleAxis, PolarGrid, PolarRadiusAxis, Radar, RadarChart } from 'recharts';
import { whole } from '../format';
import { CHART, COLOR, TEXT } from './look';

export interface Spoke {
  readonly name: string;
  /** From 0 to 100. A spoke with no score gets no point, as one at the center would claim a zero. */
  readonly score: number | null;
}

interface Drawn {
  readonly points?: readonly { readonly x: number; readonly y: number }[];
}

export function ScoreRadar({ label, spokes }: { label: string; spokes: readonly Spoke[] }): ReactNode {
  const data = spokes.map(({ name, score }) => ({ name: `${name} ${whole(score)}`, score: score ?? 0 }));
  function shape({ points = [] }: Drawn): ReactElement<SVGElement> {
    const scored = points.filter((_, place) => spokes[place]?.score !== null);
    return (
      <g className="fill-accent">
        <polygon
          points={scored.map(({ x, y }) => `${x},${y}`).join(' ')}
          fillOpacity={0.2}
          className="stroke-accent"
        />
        {scored.map(({ x, y }, place) => (
          <circle key={place} cx={x} cy={y} r={3} />
        ))}
      </g>
    );
  }
  return (
    <div role="img" aria-label={`${label}: ${data.map(({ name }) => name).join(', ')}`} className="h-44">
      <RadarChart {...CHART} data={data} outerRadius={58}>
        <PolarGrid stroke={COLOR.line} />
        <PolarAngleAxis dataKey="name" tick={TEXT} />
        <PolarRadiusAxis domain={[0, 100]} tick={false} axisLine={false} />
        <Radar dataKey="score" shape={shape} activeDot={false} isAnimationActive={false} />
      </RadarChart>
    </div>
  );
}
