import type { ReactNode } from 'react';
import type { Proxies } from '../../api/types';
import { decimal } from '../../format';

const LANES = [
  { role: 'attribute', title: 'Protected attribute', x: 90 },
  { role: 'feature', title: 'Feature', x: 450 },
  { role: 'outcome', title: 'Outcome', x: 810 },
];
const BOX = { width: 170, height: 30, letters: 22 };
const [ROW_HEIGHT, TOP] = [44, 28];
const LABELED_FROM = 0.2;

export function ProxyGraph({ graph: { nodes, edges } }: { graph: Proxies['graph'] }): ReactNode {
  const lanes = LANES.map((lane) => ({ ...lane, members: nodes.filter(({ role }) => role === lane.role) }));
  const height = ROW_HEIGHT * Math.max(...lanes.map(({ members }) => members.length));
  const places = new Map(
    lanes.flatMap(({ x, members }) =>
      members.map(({ name, role }, row) => [
        name,
        { role, x, y: TOP + (height * (row + 0.5)) / members.length },
      ]),
    ),
  );
  const links = edges.flatMap((edge) => {
    const [left, right] = [places.get(edge.from), places.get(edge.to)].sort(
      (a, b) => (a?.x ?? 0) - (b?.x ?? 0),
    );
    // A line that skipped the middle lane would run behind the features, and seem to join them.
    const joinsNeighbors = left && right && (left.role === 'feature') !== (right.role === 'feature');
    return joinsNeighbors
      ? [{ ...edge, x1: left.x + BOX.width / 2, y1: left.y, x2: right.x - BOX.width / 2, y2: right.y }]
      : [];
  });
  const description = links
    .map(({ from, to, strength }) => `${from} and ${to}: ${decimal(strength)}`)
    .join('; ');
  return (
    <svg
      role="img"
      aria-label={`Associations. ${description}`}
      viewBox={`0 0 900 ${TOP + height}`}
      textAnchor="middle"
      className="mx-auto w-full max-w-4xl text-xs"
    >
      {lanes.map(({ title, x }) => (
        <text key={title} x={x} y={14} className="fill-soft font-medium">
          {title}
        </text>
      ))}
      {links.map(({ x1, y1, x2, y2, strength }, position) => (
        <g key={position}>
          <path
            d={`M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`}
            fill="none"
            strokeWidth={1 + 12 * strength}
            opacity={0.2 + 0.7 * strength}
            className="stroke-accent"
          />
          {strength >= LABELED_FROM && (
            <text
              x={(x1 + x2) / 2}
              y={(y1 + y2) / 2 + 4}
              strokeWidth={6}
              strokeLinejoin="round"
              paintOrder="stroke"
              className="fill-ink stroke-card font-semibold"
            >
              {decimal(strength)}
            </text>
          )}
        </g>
      ))}
      {[...places].map(([name, { x, y }]) => (
        <g key={name} transform={`translate(${x} ${y})`}>
          <title>{name}</title>
          <rect
            x={-BOX.width / 2}
            y={-BOX.height / 2}
            width={BOX.width}
            height={BOX.height}
            rx={6}
            className="fill-sunken stroke-edge"
          />
          <text y={4} className="fill-ink font-medium">
            {name.length > BOX.letters ? `${name.slice(0, BOX.letters)}…` : name}
          </text>
        </g>
      ))}
    </svg>
  );
}
