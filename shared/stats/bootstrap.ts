import { pick, type Random } from './random.js';

/** The statistic on each of `draws` resamples, in which every group is drawn from itself with replacement. */
export function bootstrapByGroup<T, Result>(
  groups: readonly (readonly T[])[],
  statistic: (resampled: T[][]) => Result,
  draws: number,
  random: Random,
): Result[] {
  return Array.from({ length: draws }, () =>
    statistic(groups.map((members) => members.map(() => pick(members, random)))),
  );
}
