import type { ReactNode } from 'react';
import type { Assessment } from '../../api/types';
import { whole } from '../../format';

const STROKES = { fair: 'stroke-soft', neutral: 'stroke-warn', biased: 'stroke-bad' };

export function ScoreRing({ score, status }: Pick<Assessment, 'score' | 'status'>): ReactNode {
  return (
    <svg
      role="img"
      aria-label={score === null ? 'No score' : `Score ${score} of 100`}
      viewBox="-40 -40 80 80"
      fill="none"
      strokeWidth={7}
      className="size-20 shrink-0"
    >
      <circle r={35} className="stroke-line" />
      {status && (
        <circle
          r={35}
          pathLength={100}
          strokeDasharray={`${score ?? 0} 100`}
          transform="rotate(-90)"
          className={STROKES[status]}
        />
      )}
      <text y={7} textAnchor="middle" className="fill-ink text-xl font-semibold">
        {whole(score)}
      </text>
    </svg>
  );
}
