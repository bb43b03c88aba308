type Values = readonly number[] | Float64Array;

export function mean(values: Values): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum / values.length;
}

/** The mean, and the standard deviation of the values taken as a whole population. */
export function meanAndSpread(values: Values): { mean: number; spread: number } {
  const center = mean(values);
  return { mean: center, spread: Math.sqrt(mean(values.map((value) => (value - center) ** 2))) };
}

/** The commonest value. A tie goes to the earliest. */
export function commonest<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}
