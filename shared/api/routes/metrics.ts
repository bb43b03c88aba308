import { GAUGES, gaugesOf } from '../../drift/monitors/gauges.js';
import type { Series } from '../../runtime/ports/runtime.js';
import type { Service } from '../../service/service.js';
import { groupBy } from '../../stats/permutation.js';
import { route, type Route } from '../route.js';

const MEDIA_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

const nameOf = ({ name, type }: Series): string =>
  `evenhand${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}${type === 'counter' ? '_total' : ''}`;

const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n');

function exposition(all: readonly Series[]): string {
  const lines = [...groupBy(all, nameOf)].flatMap(([name, family]) => [
    `# TYPE ${name} ${family[0]?.type ?? 'untyped'}`,
    ...family.map(({ dimensions, value }) => {
      const labels = Object.entries(dimensions).map(([label, text]) => `${label}="${escaped(text)}"`);
      return `${name}${labels.length === 0 ? '' : `{${labels.join(',')}}`} ${value}`;
    }),
  ]);
  return `${lines.join('\n')}\n`;
}

export function metricRoutes({ runtime, drift }: Service): Route[] {
  const fromStore: readonly string[] = Object.values(GAUGES);
  return [
    route(
      {
        method: 'GET',
        path: '/metrics',
        name: 'getMetrics',
        summary: "Monitors' state and this process's counters, for Prometheus",
        access: 'officer',
        produces: ['text/plain'],
      },
      async () => {
        // Monitors are read afresh, as another process may have run or removed one since the last tick.
        const monitors = gaugesOf(await drift.monitors.list()).map((gauge) => ({
          ...gauge,
          type: 'gauge' as const,
        }));
        const own = (runtime.metrics.series?.() ?? []).filter(({ name }) => !fromStore.includes(name));
        return new Response(exposition([...monitors, ...own]), { headers: { 'content-type': MEDIA_TYPE } });
      },
    ),
  ];
}
