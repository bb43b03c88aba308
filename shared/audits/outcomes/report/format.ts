import type { Cell, RichCell } from '../../../reports/blocks.js';
import { figure, twoPlaces, type Show } from '../../../reports/cells.js';
import { percent, points, signed, whole } from '../../../support/wording.js';
import { gapUnitOf } from '../figures/thresholds.js';
import type { Thresholds } from '../options.js';

type Estimate = (value: number | null | undefined, interval?: readonly [number, number] | null) => RichCell;

/** Three significant digits for a small amount, such as a rate of interest, and whole units for a large one. */
export const amount: Show = (value) =>
  Math.abs(value) >= 1000 ? whole(value) : String(Number(value.toPrecision(3)));

/** A figure that would round to zero gets a significant digit instead, unless it is only rounding error. */
export const neverZero = (value: number, text: string): string =>
  /[1-9]/.test(text) || Math.abs(value) < 1e-9
    ? text
    : signed(value, -Math.floor(Math.log10(Math.abs(value))));

export const rateCell: Estimate = (value, interval) =>
  figure(value, percent, interval, (end) => (100 * end).toFixed(1));
export const gapCell: Estimate = (value, interval) =>
  figure(value, (gap) => neverZero(100 * gap, points(gap)), interval, points);
export const ratioCell: Estimate = (value, interval) => figure(value, twoPlaces, interval);
export const amountCell: Estimate = (value, interval) => figure(value, amount, interval);

/** A code, such as 1 or Y, means nothing without its attribute. */
export function groupName({ attribute, value }: { attribute: string; value: string }): string {
  return /^(-?[\d.]+|[a-z]|yes|no|true|false)$/i.test(value) ? `${attribute}: ${value}` : value;
}

/** Rows in order of first appearance of their key. */
export function groupedBy<Row>(rows: readonly Row[], keyOf: (row: Row) => string): [string, Row[]][] {
  return [...new Set(rows.map(keyOf))].map((key) => [key, rows.filter((row) => keyOf(row) === key)]);
}

/** Why these figures are missing, once for each row that lacks one. */
export const reasonNotes = (
  rows: readonly { readonly value: string; readonly reasons: Readonly<Record<string, string>> }[],
  ...figures: string[]
): string[] =>
  groupedBy(
    rows.flatMap(({ value, reasons }) =>
      figures.flatMap((figure) => (figure in reasons ? [{ value, reason: reasons[figure] ?? '' }] : [])),
    ),
    ({ reason }) => reason,
  ).map(([reason, own]) => `${[...new Set(own.map(({ value }) => value))].join(', ')}: ${reason}`);

/** A price keeps the digits that a rate sheet has. */
export const priceCell: Estimate = (value) =>
  figure(value, (price) => (Math.abs(price) >= 100 ? whole(price) : String(Number(price.toPrecision(4)))));

/** Gaps in one price, in basis points or dollars. `unit` ends a column's label. */
export function priceGaps(
  thresholds: Thresholds,
  column: string | undefined,
): { unit: string; cell: Estimate } {
  const { unit, factor } = gapUnitOf(thresholds, column);
  return {
    unit: unit === undefined ? '' : `, ${unit}`,
    cell: (gap, interval) =>
      amountCell(
        typeof gap === 'number' ? gap * factor : null,
        interval && [interval[0] * factor, interval[1] * factor],
      ),
  };
}

/** A value from the user's file: a number if it is a plain one, and otherwise text, such as a band or a code. */
export const writtenCell = (text = ''): Cell =>
  /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text) ? { text, value: Number(text) } : text;
