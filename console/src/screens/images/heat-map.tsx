import type { ReactNode } from 'react';
import type { Comparison } from '../../api/types';
import { decimal, signed } from '../../format';

const STRONGEST_PERCENT = 75;

function cellsOf({ groups }: Comparison['scenes'][number]): Map<string, { mean: number; distance: number }> {
  const known = groups.flatMap(({ group, mean }) => (mean === null ? [] : [{ group, mean }]));
  const average = known.reduce((sum, { mean }) => sum + mean, 0) / known.length;
  return new Map(known.map(({ group, mean }) => [group, { mean, distance: mean - average }]));
}

/** Both methods are shaded on one scale, so that a smaller gap looks paler. */
export function HeatMap({
  comparison,
  baseline,
}: {
  comparison: Comparison;
  baseline: Comparison;
}): ReactNode {
  const names = comparison.groups.map(({ group }) => group);
  const widest = [...comparison.scenes, ...baseline.scenes]
    .flatMap((scene) => [...cellsOf(scene).values()])
    .reduce((most, { distance }) => Math.max(most, Math.abs(distance)), Number.EPSILON);
  const shade = (distance = 0): string =>
    `color-mix(in oklab, var(--color-${distance < 0 ? 'low' : 'high'}) ${(STRONGEST_PERCENT * Math.abs(distance)) / widest}%, var(--color-sunken))`;
  return (
    <div role="group" aria-label="Heat map" tabIndex={0} className="max-h-160 overflow-auto">
      <table className="w-full border-separate border-spacing-1 text-center text-[13px] tabular-nums">
        <thead>
          <tr>
            <th scope="col" className="eyebrow text-left">
              Scene
            </th>
            {names.map((name) => (
              <th key={name} scope="col" className="eyebrow min-w-20 px-1">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {comparison.scenes.map((scene) => {
            const cells = cellsOf(scene);
            return (
              <tr key={scene.scene}>
                <th scope="row" className="pr-3 text-left font-medium">
                  {scene.scene}
                </th>
                {names.map((name) => (
                  <td
                    key={name}
                    className="rounded py-1.5"
                    style={{ background: shade(cells.get(name)?.distance) }}
                  >
                    <span className="block font-semibold">{decimal(cells.get(name)?.mean)}</span>
                    <span className="block text-xs">{signed(cells.get(name)?.distance)}</span>
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
