import { meanAndSpread } from '../../../stats/averages.js';
import type { Term } from '../../../stats/design.js';
import { InputError } from '../../../support/errors.js';
import { quoted } from '../../../tables/columns.js';
import type { Column } from './frame.js';
import { byFrequency } from './levels.js';

const MAX_LEVELS = 300;

/** Whether the column alone puts every favorable row on one side and every other row on the other. */
export function givesOutcomeAway(column: Column, favorable: readonly number[]): boolean {
  const values = column.type === 'number' ? column.values : column.codes.levels;
  const valuesFor = (outcome: number): number[] => values.filter((_, row) => favorable[row] === outcome);
  const [good, bad] = [valuesFor(1), valuesFor(0)];
  if (good.length === 0 || bad.length === 0) return false;
  if (column.type === 'category') {
    const goodLevels = new Set(good);
    return !bad.some((level) => goodLevels.has(level));
  }
  // A number that one side never has leaves that side an empty range, which overlaps nothing.
  const rangeOf = (side: number[]): [number, number] =>
    side.reduce(
      ([low, high], value) => [value < low ? value : low, value > high ? value : high],
      [Infinity, -Infinity],
    );
  const [[goodLow, goodHigh], [badLow, badHigh]] = [rangeOf(good), rangeOf(bad)];
  return goodLow > badHigh || badLow > goodHigh;
}

/** The control on these rows. Numbers are centered and scaled, which steadies the fit and changes no other coefficient. */
export function controlTerm(column: Column, rows: readonly number[]): Term {
  if (column.type === 'category') {
    const { levels, levelCount } = column.codes;
    if (levelCount > MAX_LEVELS) {
      throw new InputError(
        `${quoted(column.name)} has over ${MAX_LEVELS} categories, too many for a control.`,
      );
    }
    return { type: 'category', ...byFrequency({ levels: rows.map((row) => levels[row] ?? 0), levelCount }) };
  }
  const [first = 0] = rows;
  // Measuring from the first value keeps a constant exactly zero, where its mean might be a hair off.
  const values = Float64Array.from(rows, (row) => (column.values[row] ?? 0) - (column.values[first] ?? 0));
  const { mean, spread } = meanAndSpread(values);
  return { type: 'number', values: values.map((value) => (value - mean) / (spread || 1)) };
}
