/** Each published band with the number that stands for it: its middle, or 5 points past an open end. */
export const DEBT_TO_INCOME_BANDS: ReadonlyMap<string, number> = new Map([
  ['<20%', 15],
  ['20%-<30%', 25],
  ['30%-<36%', 33],
  ['50%-60%', 55],
  ['>60%', 65],
]);

const AGE_BANDS = [
  { band: '<25', below: 25, age: 22 },
  { band: '25-34', below: 35, age: 30 },
  { band: '35-44', below: 45, age: 40 },
  { band: '45-54', below: 55, age: 50 },
  { band: '55-64', below: 65, age: 60 },
  { band: '65-74', below: 75, age: 70 },
  { band: '>74', below: Infinity, age: 80 },
];

/** The age that stands for a band. One band straddles 62, where the law changes, and a flag says which side. */
export function ageOfBand(band: string, isAtLeast62: boolean | undefined): number | undefined {
  if (band === '55-64' && isAtLeast62 !== undefined) return isAtLeast62 ? 63 : 58;
  return AGE_BANDS.find((each) => each.band === band)?.age;
}

export const bandOfAge = (age: number): string => AGE_BANDS.find(({ below }) => age < below)?.band ?? '>74';
