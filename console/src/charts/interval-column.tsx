import type { ReactNode } from 'react';
import { MISSING, type Figure, type Formatter } from '../format';
import type { Column } from '../ui/table';

export interface Estimate {
  readonly value: Figure;
  readonly interval?: readonly [number, number] | null;
  readonly flagged?: boolean;
  /** Shown in place of a value that is missing. */
  readonly reason?: string;
}

interface Plot<Row> {
  readonly title: string;
  readonly rows: readonly Row[];
  readonly estimate: (row: Row) => Estimate;
  readonly format: Formatter;
  /** Where there is no difference. */
  readonly origin?: number;
  /** Drawn as a dashed line. */
  readonly threshold?: number;
}

const MARGIN = 0.1;

/** An interval plot as two columns of a table, so that every mark has its figures beside it. */
export function intervalColumns<Row>({
  title,
  rows,
  estimate,
  format,
  origin,
  threshold,
}: Plot<Row>): Column<Row>[] {
  const ends = [
    origin,
    threshold,
    ...rows.map(estimate).flatMap(({ value, interval }) => [value, ...(interval ?? [])]),
  ];
  const known = ends.filter((end) => typeof end === 'number');
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const at = (value: number): string =>
    `${100 * (high === low ? 0.5 : MARGIN + ((1 - 2 * MARGIN) * (value - low)) / (high - low))}%`;
  const ticks = origin === undefined ? [low, high].filter(Number.isFinite) : [threshold ?? origin];

  function draw({ value, interval, flagged, reason }: Estimate): ReactNode {
    if (typeof value !== 'number') return <span className="text-soft text-xs">{reason}</span>;
    return (
      <svg aria-hidden className={`-my-2 block h-10 w-full ${flagged ? 'text-bad' : 'text-accent'}`}>
        {origin !== undefined && <line x1={at(origin)} x2={at(origin)} y2="100%" className="stroke-edge" />}
        {threshold !== undefined && (
          <line
            x1={at(threshold)}
            x2={at(threshold)}
            y2="100%"
            strokeDasharray="4 4"
            className="stroke-bad"
          />
        )}
        {interval && (
          <line
            x1={at(interval[0])}
            x2={at(interval[1])}
            y1="50%"
            y2="50%"
            strokeWidth={2.5}
            strokeLinecap="round"
            className="stroke-current opacity-60"
          />
        )}
        <svg x={at(value)} y="50%" className="overflow-visible fill-current">
          {flagged ? <path d="M0-7 7 0 0 7-7 0z" /> : <circle r={4.5} />}
        </svg>
      </svg>
    );
  }

  const axis = (
    <>
      <span className="sr-only">Plot of {title}</span>
      <svg aria-hidden className="block h-4 w-full overflow-visible fill-current">
        {ticks.map((tick, position) => (
          <text key={position} x={at(tick)} y={12} textAnchor="middle">
            {tick === 0.8 && threshold === tick ? 'Four-fifths' : format(tick)}
          </text>
        ))}
      </svg>
    </>
  );
  return [
    { title: axis, cell: (row) => draw(estimate(row)), className: 'w-[30%] min-w-36' },
    { title, numeric: true, cell: (row) => <WithInterval {...estimate(row)} format={format} /> },
  ];
}

export function WithInterval({ value, interval, format }: Estimate & { format: Formatter }): ReactNode {
  if (typeof value !== 'number') return MISSING;
  return (
    <>
      <span className="font-medium">{format(value)}</span>
      {interval && (
        <span className="text-soft ml-1.5 text-xs max-xl:block">
          ({interval.map((end) => format(end).replace(' pts', '')).join(' to ')})
        </span>
      )}
    </>
  );
}
