import type { Comparison, GroupMean } from '../analysis/schema.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';
import { niceTicks } from '../../../reports/parts/interval-plot.js';

export const BEFORE_AFTER_STYLE = `
.plot .direct { fill: var(--card); stroke: var(--muted); stroke-width: 2; }
.plot .two-stage { fill: var(--accent); stroke: var(--accent); stroke-width: 2; }
`;

const [WIDTH, LEFT, RIGHT, TOP, ROW, BOTTOM] = [900, 220, 30, 34, 36, 28];
const LONGEST_LABEL = 30;
const TITLE = 'Group means with 95% intervals, direct and two-stage';

/** Each group's mean by both methods, on one axis. */
export function beforeAfterPlot(before: Comparison, after: Comparison): Content {
  const values = [...before.groups, ...after.groups].flatMap(({ mean, interval }) => interval ?? mean ?? []);
  if (values.length === 0) return false;
  const ticks = niceTicks(Math.min(...values), Math.max(...values));
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const x = (value: number): string =>
    (LEFT + ((value - low) / (high - low)) * (WIDTH - LEFT - RIGHT)).toFixed(1);
  const floor = TOP + before.groups.length * ROW;

  const estimate = (method: string, { mean = null, interval }: Partial<GroupMean> = {}, y: number): Content =>
    mean !== null &&
    html`<g class="${method}">
      ${interval && html`<line x1="${x(interval[0])}" x2="${x(interval[1])}" y1="${y}" y2="${y}" />`}
      <circle cx="${x(mean)}" cy="${y}" r="4" />
    </g>`;

  function drawRow(direct: GroupMean, index: number): Html {
    const y = TOP + (index + 0.5) * ROW;
    const label =
      direct.group.length > LONGEST_LABEL ? `${direct.group.slice(0, LONGEST_LABEL - 1)}…` : direct.group;
    return html`<text x="${LEFT - 14}" y="${y + 4}" text-anchor="end">${label}</text>
      ${estimate('direct', direct, y - 6)} ${estimate('two-stage', after.groups[index], y + 6)}`;
  }

  const gridLine = (tick: number): Html =>
    html`<line class="grid" x1="${x(tick)}" x2="${x(tick)}" y1="${TOP}" y2="${floor}" />
      <text class="axis" x="${x(tick)}" y="${floor + 16}" text-anchor="middle"
        >${Number(tick.toPrecision(10))}</text
      >`;
  const key = (method: string, label: string, at: number): Html =>
    html`<circle class="${method}" cx="${at}" cy="14" r="4" /><text x="${at + 10}" y="18">${label}</text>`;

  return html`<svg class="plot" viewBox="0 0 ${WIDTH} ${floor + BOTTOM}" role="img" aria-label="${TITLE}">
    ${key('direct', 'Before: from the image', LEFT + 4)}
    ${key('two-stage', 'After: from the description', LEFT + 200)} ${ticks.map(gridLine)}
    ${before.groups.map(drawRow)}
  </svg>`;
}
