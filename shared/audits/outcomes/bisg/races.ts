/** The six groups that the Census surname table tells apart. All but the last are not Hispanic. */
export const RACES = [
  'White',
  'Black',
  'American Indian or Alaska Native',
  'Asian or Pacific Islander',
  'Multiracial or other',
  'Hispanic',
] as const;

/** One figure for each of `RACES`, in that order. */
export type ByRace = readonly number[];

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * Bayes' rule: the chance of each race given the surname, times the share of that race's adults who live in
 * the area. Gives `undefined` when the two leave no race possible.
 */
export function combine(bySurname: ByRace, inArea: ByRace, inNation: ByRace): ByRace | undefined {
  const joint = bySurname.map((chance, race) => (chance * (inArea[race] ?? 0)) / (inNation[race] ?? 0) || 0);
  const total = sum(joint);
  return total > 0 ? joint.map((value) => value / total) : undefined;
}
