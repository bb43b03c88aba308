import { percent, points, signed, whole } from '../../../support/wording.js';

type Interval = readonly [number, number] | null | undefined;
type Figure = number | null | undefined;
type Show = (value: number) => string;

export const ratio: Show = (value) => value.toFixed(2);

/** Three significant digits for a small amount, such as a rate of interest, and whole units for a large one. */
export const amount: Show = (value) =>
  Math.abs(value) >= 1000 ? whole(value) : String(Number(value.toPrecision(3)));

export const shown = (value: Figure, show: Show): string =>
  value === null || value === undefined ? '-' : show(value);

const withInterval =
  (show: Show, showEnd = show) =>
  (value: Figure, interval: Interval): string =>
    shown(value, show) + (interval ? ` (${showEnd(interval[0])} to ${showEnd(interval[1])})` : '');

export const rateText = withInterval(percent, (end) => (100 * end).toFixed(1));
export const gapText = withInterval(points);
export const ratioText = withInterval(ratio);
export const amountText = withInterval(amount);
export const deviationText = withInterval((value) => signed(value, 2));

export const pText = (value: Figure): string => shown(value, (p) => (p < 0.001 ? '<0.001' : p.toFixed(3)));
