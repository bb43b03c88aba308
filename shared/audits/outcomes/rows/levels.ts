import type { Levels } from '../../../stats/association.js';
import type { Column } from './frame.js';

/** Where each band starts. Bands are about equally full, and a very common value, such as zero, has its own. */
function bandStarts(values: readonly number[], bands: number): number[] {
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  const starts: number[] = [];
  const distinct = new Set(sorted);
  if (distinct.size <= bands) return [...distinct];
  for (let position = 0; position < sorted.length;) {
    const first = sorted[position] ?? 0;
    starts.push(first);
    const end = position + Math.ceil((sorted.length - position) / (bands - starts.length + 1));
    const last = sorted[end - 1] ?? 0;
    const [runStart, runEnd] = [sorted.indexOf(last), sorted.lastIndexOf(last) + 1];
    position = last !== first && runEnd - end > end - runStart ? runStart : runEnd;
    if (starts.length === bands) break;
  }
  return starts;
}

/** Renumbers levels from the commonest down, and merges those past `most` into the last. */
export function byFrequency({ levels, levelCount }: Levels, most = Infinity): Levels {
  const all = Int32Array.from(levels);
  const counts = new Array<number>(levelCount).fill(0);
  for (const level of all) counts[level] = (counts[level] ?? 0) + 1;
  const present = [...counts.entries()].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  const ranks = new Map(present.map(([level], rank) => [level, Math.min(rank, most - 1)]));
  return {
    levels: all.map((level) => ranks.get(level) ?? 0),
    levelCount: Math.max(1, Math.min(present.length, most)),
  };
}

/** Any column as a few levels. Being missing is one, since that alone can tell a great deal. */
export function toLevels(column: Column, bands: number, mostCategories: number): Levels {
  if (column.type === 'category') return byFrequency(column.codes, mostCategories);
  const starts = bandStarts(column.values, bands);
  const levels = column.values.map((value) => starts.findLastIndex((start) => start <= value) + 1);
  return byFrequency({ levels, levelCount: starts.length + 1 });
}

/** Only whether the column is filled in. */
export const presenceOf = (column: Column): Levels => ({
  levels:
    column.type === 'number'
      ? column.values.map((value) => Number(!Number.isNaN(value)))
      : column.codes.levels.map((level) => Number(level !== column.codes.levelOf(''))),
  levelCount: 2,
});
