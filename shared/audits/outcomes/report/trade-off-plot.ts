import type { Alternatives } from '../rows/schema.js';
import { percent } from '../../../support/wording.js';
import { html, type Html } from '../../../reports/parts/html.js';
import { niceTicks } from '../../../reports/parts/interval-plot.js';
import { ratio } from './format.js';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [900, 320, 80, 30, 30, 46];

function axis(
  values: readonly number[],
  margin: number,
  from: number,
  to: number,
): { ticks: number[]; at(value: number): number } {
  const ticks = niceTicks(Math.min(...values) - margin, Math.max(...values) + margin);
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  return { ticks, at: (value) => Math.round(from + ((value - low) / (high - low)) * (to - from)) };
}

/** Each candidate by impact ratio and accuracy, numbered as in the table. Up and to the right is better. */
export function tradeOffPlot({ candidates, recommended }: Alternatives, threshold: number): Html {
  const floor = HEIGHT - BOTTOM;
  const x = axis(
    [threshold, ...candidates.flatMap(({ impactRatio }) => impactRatio ?? [])],
    0.01,
    LEFT,
    WIDTH - RIGHT,
  );
  const y = axis(
    candidates.map(({ accuracy }) => accuracy),
    0.003,
    floor,
    TOP,
  );
  const label = (text: string, left: number, top: number, anchor = 'middle'): Html =>
    html`<text class="axis" x="${left}" y="${top}" text-anchor="${anchor}">${text}</text>`;
  const upright = (kind: string, value: number): Html =>
    html`<line class="${kind}" x1="${x.at(value)}" x2="${x.at(value)}" y1="${TOP}" y2="${floor}" />`;

  const marks = candidates.map(({ name, impactRatio, accuracy }, index) => {
    if (impactRatio === null) return false;
    const [left, top] = [x.at(impactRatio), y.at(accuracy)];
    return html`<g class="candidate ${name === recommended && 'recommended'}">
      <title>${name}</title>
      <circle cx="${left}" cy="${top}" r="10" />
      <text x="${left}" y="${top + 4}" text-anchor="middle">${index + 1}</text>
    </g>`;
  });
  return html`<svg
    class="plot"
    viewBox="0 0 ${WIDTH} ${HEIGHT}"
    role="img"
    aria-label="Accuracy against impact ratio"
  >
    ${x.ticks.map((tick) => [upright('grid', tick), label(ratio(tick), x.at(tick), floor + 16)])}
    ${y.ticks.map((tick) => [
      html`<line class="grid" x1="${LEFT}" x2="${WIDTH - RIGHT}" y1="${y.at(tick)}" y2="${y.at(tick)}" />`,
      label(percent(tick), LEFT - 8, y.at(tick) + 4, 'end'),
    ])}
    ${upright('guide', threshold)} ${label('threshold', x.at(threshold), TOP - 8)}
    ${label('Accuracy', LEFT - 8, TOP - 14, 'end')}
    ${label('Impact ratio on held-out rows. A filled mark is the recommended model.', (LEFT + WIDTH) / 2, floor + 38)}
    ${marks}
  </svg>`;
}
