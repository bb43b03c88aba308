import type { Scalar } from './api/types';

export type Figure = number | null | undefined;
export type Formatter = (value: Figure) => string;

/** Stands for a figure that could not be computed, which is never shown as zero. */
export const MISSING = '—';

function numbers(options: Intl.NumberFormatOptions, scale = 1, unit = ''): Formatter {
  const format = new Intl.NumberFormat('en-US', options);
  return (value) =>
    typeof value === 'number' ? format.format(value * scale).replace('-', '−') + unit : MISSING;
}

const digits = (count: number): Intl.NumberFormatOptions => ({
  minimumFractionDigits: count,
  maximumFractionDigits: count,
});

export const whole = numbers(digits(0));
const plainNumber = numbers({ maximumFractionDigits: 3 });
export const percent = numbers({ style: 'percent', ...digits(1) });
export const points = numbers({ ...digits(1), signDisplay: 'exceptZero' }, 100, ' pts');
export const dollars = numbers({ style: 'currency', currency: 'USD', ...digits(0) });
export const cost = numbers({ style: 'currency', currency: 'USD' });
export const interestRate = numbers(digits(3), 1, '%');

export const counted = (count: number, singular: string, plural = `${singular}s`): string =>
  `${whole(count)} ${count === 1 ? singular : plural}`;

export const moment = (iso: string | number): string =>
  new Date(iso).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });

/** A calendar day is the same day in every time zone. */
export const day = (iso: string): string =>
  new Date(iso.slice(0, 10)).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

export function ago(iso: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(iso)) / 60_000);
  if (minutes < 60) return minutes < 1 ? 'Just now' : `${minutes} min ago`;
  return minutes < 24 * 60
    ? `${Math.floor(minutes / 60)} h ago`
    : new Date(iso).toLocaleDateString('en-US', { dateStyle: 'medium' });
}

/** `second-review` and `loanAmount` as a reader would write them. */
export function words(name: string): string {
  const spaced = name
    .replace(/[-_]/g, ' ')
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function scalar(value: Scalar | undefined): string {
  if (value === null || value === undefined) return 'Not given';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'number' ? plainNumber(value) : value;
}
