/** How much a group weighs with an unfavorable label, then with a favorable one. */
export type LabelMasses = readonly [unfavorable: number, favorable: number];

/**
 * Kamiran and Calders' reweighing: for each group, the weights of its unfavorable and favorable rows that make
 * the label independent of the group. A weight is null where the group has no such row.
 */
export function reweighing<Key>(
  masses: ReadonlyMap<Key, LabelMasses>,
): Map<Key, [number | null, number | null]> {
  const totalOf = (label: 0 | 1): number => [...masses.values()].reduce((sum, each) => sum + each[label], 0);
  const favorableShare = totalOf(1) / (totalOf(0) + totalOf(1));
  return new Map(
    [...masses].map(([key, [unfavorable, favorable]]) => {
      const weight = (mass: number, share: number): number | null =>
        mass > 0 ? ((unfavorable + favorable) * share) / mass : null;
      return [key, [weight(unfavorable, 1 - favorableShare), weight(favorable, favorableShare)]];
    }),
  );
}

export function addMass<Key>(
  masses: Map<Key, LabelMasses>,
  key: Key,
  isFavorable: boolean,
  mass: number,
): void {
  const [unfavorable, favorable] = masses.get(key) ?? [0, 0];
  masses.set(key, isFavorable ? [unfavorable, favorable + mass] : [unfavorable + mass, favorable]);
}
