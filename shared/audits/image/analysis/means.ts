import { mean } from '../../../stats/averages.js';
import { tQuantile } from '../../../stats/distributions.js';
import { comparableStrata, groupBy, type Unit } from '../../../stats/permutation.js';
import { bracketWidthOf, dollarsAt, scaleOf, type Question } from '../questions.js';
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

const MOST_SWEEPS = 200;
const SETTLED = 1e-10;

/**
 * A scene that lacks a low group has a higher mean for that alone, and taking it out would shrink the gap. So where
 * images are missing, the effects of scenes and groups are fitted together, by least squares.
 */
export function withFittedScenes(units: readonly Unit[]): Unit[] {
  const fitted = withoutSceneEffects(units);
  const [scenes, groups] = [groupBy(fitted, ({ stratum }) => stratum), groupBy(fitted, ({ group }) => group)];
  const shifts = new Map<string, number>();
  const valueOf = ({ stratum, value }: Unit): number => value + (shifts.get(stratum) ?? 0);
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > SETTLED; sweep++) {
    const levels = new Map([...groups].map(([group, members]) => [group, mean(members.map(valueOf))]));
    moved = 0;
    for (const [scene, members] of scenes) {
      const step = mean(members.map((unit) => (levels.get(unit.group) ?? 0) - valueOf(unit)));
      if (Math.abs(step) > SETTLED) shifts.set(scene, (shifts.get(scene) ?? 0) + step);
      moved = Math.max(moved, Math.abs(step));
    }
  }
  return fitted.map((unit) => ({ ...unit, value: valueOf(unit) }));
}

/**
 * A mean and a 95% t interval for each of `groups`. The variance is pooled over the groups, as three answers that
 * happen to agree would otherwise give an interval of no width.
 */
export function groupMeans(
  units: readonly Unit[],
  groups: readonly string[],
  question: Question,
): GroupMean[] {
  const byGroup = groupBy(units, ({ group }) => group);
  const samples = groups.map((group) => ({
    group,
    values: (byGroup.get(group) ?? []).map(({ value }) => value),
  }));
  const degrees = units.length - byGroup.size;
  const variance = samples.reduce((sum, { values }) => sum + sumOfSquares(values), 0) / degrees;
  const [{ min, max }, width] = [scaleOf(question), bracketWidthOf(question)];

  return samples.map(({ group, values }) => {
    const n = values.length;
    if (n === 0) return { group, n, mean: null, interval: null, reason: 'No answer to compare' };
    const center = mean(values);
    const known = { group, n, mean: center, ...(width && { dollars: dollarsAt(center, width) }) };
    if (degrees === 0) return { ...known, interval: null, reason: 'One answer for each group' };
    const margin = criticalT(degrees) * Math.sqrt(variance / n);
    const [floor, ceiling] = [Math.min(min, center), Math.max(max, center)];
    return { ...known, interval: [Math.max(floor, center - margin), Math.min(ceiling, center + margin)] };
  });
}

// A quantile is found by search, and a report asks for the same few again and again.
const criticalValues = new Map<number, number>();

function criticalT(degrees: number): number {
  const value = criticalValues.get(degrees) ?? tQuantile(0.975, degrees);
  criticalValues.set(degrees, value);
  return value;
}
