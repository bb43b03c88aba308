import type { RichCell } from '../blocks.js';

/** How a value is written so that it reads as its text does. */
export interface Notation {
  /** A gap of 0.032 stands under a heading in points as 3.2. */
  readonly scale: number;
  readonly format: string;
}

const AS_IT_IS: Notation = { scale: 1, format: 'General' };

/** A sign, a currency, the digits and a unit, as in "-$1,200" or "+18.5 bp". */
const ONE_NUMBER = /^[+-]?(\$?)([\d,]+(?:\.(\d+))?)(%|(?: [a-z]+)*)$/i;
const BOUND = /^[<>][\d.]+$/;

/** Points of a fraction, or basis points of a percentage; and basis points of a fraction. */
const SCALES = [100, 10_000];

function scaleBetween(text = '', value?: number | null): number | undefined {
  const shown = Number(ONE_NUMBER.exec(text)?.[2]?.replaceAll(',', ''));
  if (!shown || !value) return undefined;
  return SCALES.find((scale) => Math.abs(Math.log10(shown / Math.abs(value * scale))) < 0.5) ?? 1;
}

function scaleOf({ text, value, aside = '', interval }: RichCell): number | undefined {
  const [low, high] = aside.split(' to ');
  return scaleBetween(text, value) ?? scaleBetween(low, interval?.[0]) ?? scaleBetween(high, interval?.[1]);
}

/**
 * A cell's notation, or `undefined` if its text is more than a number, as a band is, and must stay text.
 * A figure that shows as zero takes its scale from its interval, or from the others in its column.
 */
export function notationOf(cell: RichCell, column: readonly RichCell[]): Notation | undefined {
  if (typeof cell.value !== 'number') return undefined;
  if (cell.text === '' || BOUND.test(cell.text)) return AS_IT_IS;
  const [, currency, digits, decimals = '', unit = ''] = ONE_NUMBER.exec(cell.text) ?? [];
  if (digits === undefined) return undefined;
  const scale = scaleOf(cell) ?? scaleOf(column.find(scaleOf) ?? cell) ?? 1;
  const places = `${digits.includes(',') ? '#,##0' : '0'}${decimals && `.${'0'.repeat(decimals.length)}`}`;
  if (unit === '%' && scale === 100) return { scale: 1, format: `${places}%` };
  return { scale, format: `${currency && '"$"'}${places}${unit && `"${unit}"`}` };
}
