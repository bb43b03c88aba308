import type { ReactNode } from 'react';
import { PolarAngleAxis, PolarGrid, PolarRadiusAxis, Radar, RadarChart } from 'recharts';
import { whole } from '../format';
import { CHART, COLOR, TEXT } from './look';

export interface Spoke {
  readonly name: string;
  /** From 0 to 100. A spoke with no score is left off, as zero would be a claim. */
  readonly score: number | null;
}

export function ScoreRadar({ label, spokes }: { label: string; spokes: readonly Spoke[] }): ReactNode {
  const scored = spokes
    .filter(({ score }) => score !== null)
    .map(({ name, score }) => ({ name: `${name} ${whole(score)}`, score }));
  const names = scored.map(({ name }) => name).join(', ');
  if (scored.length < 3) return <p>{names}</p>;
  return (
    <div role="img" aria-label={`${label}: ${names}`} className="h-48">
      <RadarChart {...CHART} data={scored} outerRadius={58}>
        <PolarGrid stroke={COLOR.line} />
        <PolarAngleAxis dataKey="name" tick={{ ...TEXT, width: 70 }} />
        <PolarRadiusAxis domain={[0, 100]} tick={false} axisLine={false} />
        <Radar
          dataKey="score"
          stroke={COLOR.accent}
          fill={COLOR.accent}
          fillOpacity={0.2}
          isAnimationActive={false}
        />
      </RadarChart>
    </div>
  );
}
