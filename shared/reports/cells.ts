import { whole } from '../support/wording.js';
import type { Cell, RichCell } from './blocks.js';

export type Show = (value: number) => string;

export const richCell = (cell: Cell): RichCell => (typeof cell === 'string' ? { text: cell } : cell);

/** A number with its text. One that is missing is a dash, and never a zero. */
export const figure = (
  value: number | null | undefined,
  show: Show,
  interval?: readonly [number, number] | null,
  showEnd = show,
): RichCell => ({
  text: typeof value === 'number' ? show(value) : '-',
  value: value ?? null,
  ...(interval && { interval: [...interval], aside: interval.map((end) => showEnd(end)).join(' to ') }),
});

export const count = (value: number): RichCell => figure(value, whole);

export const twoPlaces: Show = (value) => value.toFixed(2);

export const pValue = (value: number | null): RichCell =>
  figure(value, (p) => (p < 0.001 ? '<0.001' : p.toFixed(3)));

export const badge = (status: string, aside?: string): RichCell => ({
  text: '',
  status,
  ...(aside && { aside }),
});

/** Names a comparison in full, as a value such as 1 means nothing without its attribute. */
export const against = (it: { attribute: string; value: string; reference: string | null }): string =>
  `${it.attribute}: ${it.value}${it.reference === null ? '' : ` against ${it.reference}`}`;
