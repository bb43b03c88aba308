import { html, type Html } from './html.js';

export interface IntervalRow {
  readonly label: string;
  readonly estimate: number | null;
  readonly interval: readonly [number, number] | null;
  readonly flagged: boolean;
}

export interface IntervalPlot {
  /** Read aloud in place of the picture, and shown under its axis. */
  readonly title: string;
  readonly rows: readonly IntervalRow[];
  /** Vertical lines, such as zero or four fifths. The axis always takes them in. */
  readonly guides: readonly { readonly at: number; readonly label?: string }[];
  readonly formatTick: (value: number) => string;
  /** The axis spans at least this, so that a trivial gap does not look large. */
  readonly leastSpan?: readonly [number, number];
}

const [WIDTH, LEFT, RIGHT, TOP, ROW, BOTTOM] = [900, 330, 30, 22, 28, 46];
const LONGEST_LABEL = 48;

/** Round values that cover `low` to `high` in about six steps. */
export function niceTicks(low: number, high: number): number[] {
  const rough = (high - low || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, index) => (first + index) * step);
}

/** Each estimate with its interval, on one axis. A flagged estimate is a diamond, and the others are dots. */
export function intervalPlot({ title, rows, guides, formatTick, leastSpan }: IntervalPlot): Html {
  const values = [
    ...rows.flatMap(({ estimate, interval }) => [estimate ?? [], interval ?? []].flat()),
    ...guides.map(({ at }) => at),
    ...(leastSpan ?? []),
  ];
  const ticks = niceTicks(Math.min(...values), Math.max(...values));
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const x = (value: number): string =>
    (LEFT + ((value - low) / (high - low)) * (WIDTH - LEFT - RIGHT)).toFixed(1);
  const floor = TOP + rows.length * ROW;

  const rule = (kind: string, at: number): Html =>
    html`<line class="${kind}" x1="${x(at)}" x2="${x(at)}" y1="${TOP}" y2="${floor}" />`;
  const caption = (text: string | undefined, at: string | number, y: number): Html =>
    html`<text class="axis" x="${at}" y="${y}" text-anchor="middle">${text}</text>`;

  function drawRow({ label, estimate, interval, flagged }: IntervalRow, index: number): Html {
    const y = TOP + (index + 0.5) * ROW;
    const shown = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
    const mark = (at: string): Html =>
      flagged ? html`<path d="M${at} ${y - 7}l7 7-7 7-7-7z" />` : html`<circle cx="${at}" cy="${y}" r="4" />`;
    return html`<text x="${LEFT - 14}" y="${y + 4}" text-anchor="end">${shown}</text>
      <g class="estimate ${flagged && 'flagged'}">
        ${interval && html`<line x1="${x(interval[0])}" x2="${x(interval[1])}" y1="${y}" y2="${y}" />`}
        ${estimate === null ? html`<text class="axis" x="${LEFT + 8}" y="${y + 4}">not measured</text>` : mark(x(estimate))}
      </g>`;
  }

  return html`<svg class="plot" viewBox="0 0 ${WIDTH} ${floor + BOTTOM}" role="img" aria-label="${title}">
    ${ticks.map((tick) => [rule('grid', tick), caption(formatTick(tick), x(tick), floor + 16)])}
    ${guides.map(({ at, label }) => [rule('guide', at), caption(label, x(at), TOP - 7)])} ${rows.map(drawRow)}
    ${caption(title, (LEFT + WIDTH - RIGHT) / 2, floor + 38)}
  </svg>`;
}
