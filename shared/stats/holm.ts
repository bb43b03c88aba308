/** Holm's adjusted p-values, in the order given. Flagging those at or under α bounds any false alarm by α. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  const ascending = [...pValues.entries()].sort(([, a], [, b]) => a - b);
  let floor = 0;
  for (const [rank, [index, pValue]] of ascending.entries()) {
    floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValue));
    adjusted[index] = floor;
  }
  return adjusted;
}
