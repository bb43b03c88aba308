import type { ReactNode } from 'react';
import type { Drawing as Drawn } from '../api/types';

const color = (name: string | undefined): string => (name ? `var(--color-${name})` : 'none');

interface Props {
  readonly of: Drawn;
  /** Read aloud in its place. Without one it is passed over, as its figures are beside it. */
  readonly description?: string;
  readonly className?: string;
}

export function Drawing({ of: { width, height, marks }, description, className = '' }: Props): ReactNode {
  return (
    <svg
      {...(description ? { role: 'img', 'aria-label': description } : { 'aria-hidden': true })}
      width={width}
      viewBox={`0 0 ${width} ${height}`}
      className={`block overflow-visible text-xs ${className}`}
    >
      {marks.map((mark, position) =>
        'text' in mark ? (
          <text key={position} x={mark.x} y={mark.y} textAnchor={mark.anchor} fill={color(mark.fill)}>
            {mark.text}
          </text>
        ) : (
          <path
            key={position}
            d={mark.path}
            fill={color(mark.fill)}
            stroke={color(mark.stroke)}
            strokeWidth={mark.width}
            strokeDasharray={mark.dashed ? 4 : undefined}
            opacity={mark.opacity}
          >
            {mark.title && <title>{mark.title}</title>}
          </path>
        ),
      )}
    </svg>
  );
}
