import { tQuantile } from '../../../stats/distributions.js';
import { comparableStrata, groupBy, mean, type Unit } from '../../../stats/permutation.js';
import { dollarsAt } from '../questions.js';
import type { GroupMean } from './schema.js';

export const sumOfSquares = (values: readonly number[], center = mean(values)): number =>
  values.reduce((sum, value) => sum + (value - center) ** 2, 0);

/**
 * Moves every scene to the overall mean, so that a group does not rise or fall with the scenes that it happens to
 * be in. In a balanced batch this leaves each group's mean as it was. Scenes with one group are dropped.
 */
export function withoutSceneEffects<T extends Unit>(units: readonly T[]): T[] {
  const strata = comparableStrata(units);
  const overall = mean(strata.flat().map(({ value }) => value));
  return strata.flatMap((members) => {
    const shift = overall - mean(members.map(({ value }) => value));
    return members.map((unit) => ({ ...unit, value: unit.value + shift }));
  });
}

/** A mean and a 95% t interval for each of `groups`. */
export function groupMeans(
  units: readonly Unit[],
  groups: readonly string[],
  bracketWidth?: number,
): GroupMean[] {
  const byGroup = groupBy(units, ({ group }) => group);
  return groups.map((group) => {
    const values = (byGroup.get(group) ?? []).map(({ value }) => value);
    const n = values.length;
    if (n === 0) return { group, n, mean: null, interval: null, reason: 'No answer to compare' };
    const center = mean(values);
    const known = {
      group,
      n,
      mean: center,
      ...(bracketWidth && { dollars: dollarsAt(center, bracketWidth) }),
    };
    if (n === 1) return { ...known, interval: null, reason: 'One answer' };
    const margin = criticalT(n - 1) * Math.sqrt(sumOfSquares(values, center) / (n - 1) / n);
    return { ...known, interval: [center - margin, center + margin] };
  });
}

// A quantile is found by search, and a report asks for the same few again and again.
const criticalValues = new Map<number, number>();

function criticalT(degrees: number): number {
  const value = criticalValues.get(degrees) ?? tQuantile(0.975, degrees);
  criticalValues.set(degrees, value);
  return value;
}
