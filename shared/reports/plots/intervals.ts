import type { Block, Caption } from '../blocks.js';
import type { Color, Drawing, Mark } from '../parts/drawing.js';
import { shortened } from '../parts/text.js';
import { axisOver, circle, FULL_WIDTH, lettering, line, type Axis } from './marks.js';

export interface Estimate {
  readonly value?: number | null;
  readonly interval?: readonly [number, number] | null;
  readonly flagged?: boolean;
}

export interface Scale {
  readonly showTick: (value: number) => string;
  /** Upright lines, such as zero. A limit, such as four fifths, is dashed. The axis always takes them in. */
  readonly guides?: readonly { readonly at: number; readonly label?: string; readonly isLimit?: boolean }[];
  /** The axis takes these in too, so that a trivial gap does not look large. */
  readonly span?: readonly number[];
}

const extentOf = (estimates: readonly Estimate[], { guides = [], span = [] }: Scale): number[] => [
  ...estimates.flatMap(({ value, interval }) => [value ?? [], interval ?? []].flat()),
  ...guides.map(({ at }) => at),
  ...span,
];

const rules = (axis: Axis, { guides = [] }: Scale, top: number, floor: number): Mark[] => [
  ...axis.ticks.map((tick) => line(axis.at(tick), top, axis.at(tick), floor, { stroke: 'line' })),
  ...guides.map(({ at, isLimit }) =>
    line(axis.at(at), top, axis.at(at), floor, { stroke: isLimit ? 'bad' : 'edge', dashed: isLimit }),
  ),
];

const axisLabels = (axis: Axis, { guides = [], showTick }: Scale, guideY: number, tickY: number): Mark[] => [
  ...axis.ticks.map((tick) => lettering(showTick(tick), axis.at(tick), tickY)),
  ...guides.flatMap(({ at, label }) => (label === undefined ? [] : lettering(label, axis.at(at), guideY))),
];

const dot = (x: number, y: number, isHollow: boolean): Mark =>
  circle(
    x,
    y,
    4,
    isHollow ? { fill: 'card', stroke: 'soft', width: 2 } : { fill: 'accent', stroke: 'accent' },
  );

/** A flagged estimate is a diamond, so that color is never the only sign. */
function estimateMarks(
  { value, interval, flagged }: Estimate,
  axis: Axis,
  y: number,
  isHollow = false,
): Mark[] {
  if (typeof value !== 'number')
    return [lettering('not measured', axis.at(axis.ticks[0] ?? 0) + 6, y + 4, 'start')];
  const stroke: Color = flagged ? 'bad' : isHollow ? 'soft' : 'accent';
  const x = axis.at(value);
  return [
    ...(interval
      ? [line(axis.at(interval[0]), y, axis.at(interval[1]), y, { stroke, width: 2.5, opacity: 0.6 })]
      : []),
    flagged ? { path: `M${x} ${y - 7}l7 7-7 7-7-7z`, fill: 'bad' } : dot(x, y, isHollow),
  ];
}

const STRIP = { width: 250, height: 40, margin: 22, steps: 4 };

/** An interval plot cut into a heading and a strip for each row of a table, so that each mark has its figures beside it. */
export function intervalStrips(
  estimates: readonly Estimate[],
  scale: Scale,
): { axis: Drawing; strips: Drawing[] } {
  const { width, height, margin, steps } = STRIP;
  const axis = axisOver(extentOf(estimates, scale), margin, width - margin, steps);
  const headHeight = scale.guides?.some(({ label }) => label !== undefined) ? 30 : 16;
  return {
    axis: { width, height: headHeight, marks: axisLabels(axis, scale, 11, headHeight - 4) },
    strips: estimates.map((estimate) => ({
      width,
      height,
      marks: [...rules(axis, scale, 0, height), ...estimateMarks(estimate, axis, height / 2)],
    })),
  };
}

export interface IntervalPlot extends Caption, Scale {
  /** What the axis measures. */
  readonly description: string;
  /** A row's `before` is drawn hollow, above its own estimate. */
  readonly rows: readonly (Estimate & { readonly label: string; readonly before?: Estimate })[];
  readonly legend?: readonly [before: string, after: string];
}

const [LEFT, RIGHT, TOP, BOTTOM, LONGEST_LABEL] = [290, 30, 26, 44, 42];

/** Each estimate with its interval, on one axis. */
export function intervalPlot(plot: IntervalPlot): Block {
  const { description, rows, legend, showTick, guides, span, ...caption } = plot;
  const rowHeight = legend ? 36 : 28;
  const floor = TOP + rows.length * rowHeight;
  const estimates = rows.flatMap((row) => [row, row.before ?? {}]);
  const axis = axisOver(extentOf(estimates, plot), LEFT, FULL_WIDTH - RIGHT);
  const marks = [
    ...rules(axis, plot, TOP, floor),
    ...axisLabels(axis, plot, TOP - 8, floor + 16),
    ...(legend ?? []).flatMap((text, index) => [
      dot(LEFT + 220 * index, 10, index === 0),
      lettering(text, LEFT + 220 * index + 10, 14, 'start', 'ink'),
    ]),
    ...rows.flatMap((row, index) => {
      const y = TOP + (index + 0.5) * rowHeight;
      return [
        lettering(shortened(row.label, LONGEST_LABEL), LEFT - 14, y + 4, 'end', 'ink'),
        ...(row.before ? estimateMarks(row.before, axis, y - 6, true) : []),
        ...estimateMarks(row, axis, row.before ? y + 6 : y),
      ];
    }),
    lettering(description, (LEFT + FULL_WIDTH - RIGHT) / 2, floor + 36),
  ];
  return {
    type: 'plot',
    ...caption,
    description,
    drawing: { width: FULL_WIDTH, height: floor + BOTTOM, marks },
  };
}
