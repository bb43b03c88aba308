const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

export const whole = (value: number): string => WHOLE.format(value);

/** "1 case", "1,442 cases". */
export const counted = (count: number, singular: string, plural = `${singular}s`): string =>
  `${whole(count)} ${count === 1 ? singular : plural}`;

/** A fraction as a percentage. */
export const percent = (fraction: number, digits = 1): string => `${(100 * fraction).toFixed(digits)}%`;

/** With its sign, unless it rounds to zero. */
export function signed(value: number, digits = 1): string {
  const size = Math.abs(value).toLocaleString('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return /[1-9]/.test(size) ? `${value < 0 ? '-' : '+'}${size}` : size;
}

/** A difference between two fractions, in percentage points. */
export const points = (gap: number): string => signed(100 * gap);

export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-US').format(items);
