import { mean } from './averages.js';
import { randomIndex, type Random } from './random.js';

/** One unit's value. Labels are exchanged only among the units of a stratum. */
export interface Unit {
  readonly stratum: string;
  readonly group: string;
  readonly value: number;
}

export interface PermutationResult {
  /** The highest group's mean deviation from its strata, less the lowest group's. */
  readonly gap: number;
  /** The mean of that gap when labels are shuffled. */
  readonly chanceGap: number;
  /** For the largest absolute deviation of a group's mean. */
  readonly pValue: number;
  /** The group with that deviation. */
  readonly farthest: string;
}

/** Sums of the same values in another order differ in their last bits, and must still count as ties. */
const TIE = 1e-9;

export function groupBy<T>(values: Iterable<T>, keyOf: (value: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const members = groups.get(key);
    if (members) members.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** The strata that hold two groups or more. The others say nothing of how groups differ. */
export const comparableStrata = <T extends Omit<Unit, 'value'>>(units: readonly T[]): T[][] =>
  [...groupBy(units, ({ stratum }) => stratum).values()].filter((members) =>
    members.some(({ group }) => group !== members[0]?.group),
  );

interface Tally {
  readonly name: string;
  count: number;
  /** Of `sum`, over all shuffles. */
  variance: number;
  sum: number;
}

interface Stratum {
  readonly tallies: readonly Tally[];
  readonly residuals: number[];
}

function layOut(units: readonly Unit[]): { strata: Stratum[]; tallies: Tally[] } {
  const byName = new Map<string, Tally>();
  const strata = comparableStrata(units).map((members) => {
    const center = mean(members.map(({ value }) => value));
    const residuals = members.map(({ value }) => (Math.abs(value - center) < TIE ? 0 : value - center));
    const variance = residuals.reduce((sum, residual) => sum + residual ** 2, 0) / (members.length - 1);
    const sizes = groupBy(members, ({ group }) => group);
    const tallies = members.map(({ group }) => {
      const tally = byName.get(group) ?? { name: group, count: 0, variance: 0, sum: 0 };
      byName.set(group, tally);
      tally.count++;
      tally.variance += variance * (1 - (sizes.get(group)?.length ?? 0) / members.length);
      return tally;
    });
    return { tallies, residuals };
  });
  return { strata, tallies: [...byName.values()] };
}

function shuffleInPlace(values: number[], random: Random): void {
  for (let last = values.length - 1; last > 0; last--) {
    const other = randomIndex(last + 1, random);
    const moved = values[last] ?? 0;
    values[last] = values[other] ?? 0;
    values[other] = moved;
  }
}

/** Deviations are in standard errors, so that a small group's noise cannot drown a large group's gap. */
function measure(
  strata: readonly Stratum[],
  tallies: readonly Tally[],
): { gap: number; largest: number; farthest: string } {
  for (const tally of tallies) tally.sum = 0;
  for (const { tallies: owners, residuals } of strata) {
    let index = 0;
    for (const owner of owners) owner.sum += residuals[index++] ?? 0;
  }
  let [lowest, highest, largest, farthest] = [Infinity, -Infinity, -1, ''];
  for (const { name, count, variance, sum } of tallies) {
    lowest = Math.min(lowest, sum / count);
    highest = Math.max(highest, sum / count);
    const deviation = variance === 0 ? 0 : Math.abs(sum) / Math.sqrt(variance);
    if (deviation > largest) [largest, farthest] = [deviation, name];
  }
  return { gap: highest - lowest, largest, farthest };
}

/** Tests whether any group's mean departs from the rest. It is `undefined` when no stratum holds two groups. */
export function permutationTest(
  units: readonly Unit[],
  draws: number,
  random: Random,
): PermutationResult | undefined {
  const { strata, tallies } = layOut(units);
  if (strata.length === 0) return undefined;
  const { gap, largest, farthest } = measure(strata, tallies);
  if (tallies.every(({ variance }) => variance === 0)) return { gap, chanceGap: 0, pValue: 1, farthest };

  let [asExtreme, gapSum] = [0, 0];
  for (let draw = 0; draw < draws; draw++) {
    for (const { residuals } of strata) shuffleInPlace(residuals, random);
    const shuffled = measure(strata, tallies);
    gapSum += shuffled.gap;
    if (shuffled.largest >= largest - TIE) asExtreme++;
  }
  return { gap, chanceGap: gapSum / draws, pValue: (asExtreme + 1) / (draws + 1), farthest };
}

/** For each group, about the p-value that the test would give if it were below all others in every stratum. */
export function smallestPValues(units: readonly Omit<Unit, 'value'>[]): Map<string, number> {
  const chances = new Map<string, number>();
  for (const members of comparableStrata(units)) {
    for (const [group, { length }] of groupBy(members, (unit) => unit.group)) {
      let chance = chances.get(group) ?? 1;
      for (let taken = 0; taken < length; taken++) chance *= (length - taken) / (members.length - taken);
      chances.set(group, chance);
    }
  }
  return new Map([...chances].map(([group, chance]) => [group, chances.size * chance]));
}

export const smallestPValue = (units: readonly Omit<Unit, 'value'>[]): number =>
  Math.min(1, ...smallestPValues(units).values());
