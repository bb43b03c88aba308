import type { Color, Lettering, Shape } from '../parts/drawing.js';

export type Look = Omit<Shape, 'path'>;

/** The width of a plot that has a row of the page to itself. */
export const FULL_WIDTH = 900;

export interface Axis {
  readonly ticks: readonly number[];
  at(value: number): number;
}

/** Runs from pixel `from` to pixel `to`, over round values that cover `values` in about `steps` steps. */
export function axisOver(values: readonly number[], from: number, to: number, steps = 6): Axis {
  const [low, high] = values.length === 0 ? [0, 1] : [Math.min(...values), Math.max(...values)];
  const rough = (high - low || 1) / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const count = Math.max(Math.ceil(high / step - 1e-9) - first, 1);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(10))),
    at: (value) => Math.round(from + ((value / step - first) / count) * (to - from)),
  };
}

export const line = (x1: number, y1: number, x2: number, y2: number, look: Look): Shape => ({
  path: `M${x1} ${y1}L${x2} ${y2}`,
  ...look,
});

export const circle = (x: number, y: number, radius: number, look: Look): Shape => ({
  path: `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`,
  ...look,
});

export const lettering = (
  text: string,
  x: number,
  y: number,
  anchor: Lettering['anchor'] = 'middle',
  fill: Color = 'soft',
): Lettering => ({ text, x, y, anchor, fill });
