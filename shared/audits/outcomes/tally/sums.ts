import { z } from 'zod';
import type { Sample } from '../../../stats/mean-difference.js';
import type { Proportion } from '../../../stats/proportions.js';

const massShape = { n: z.number(), weight: z.number(), squaredWeight: z.number() };

/** Decisions, and how many of them were hits, plainly and by weight. */
export const shareSchema = z.object({ ...massShape, hits: z.number(), hitWeight: z.number() });
export type Share = z.infer<typeof shareSchema>;

/** `spread` is the weighted sum of squared distances from the mean. */
export const momentsSchema = z.object({ ...massShape, mean: z.number(), spread: z.number() });
export type Moments = z.infer<typeof momentsSchema>;

/** `count` decisions, each of this weight. */
export interface Mass {
  readonly count: number;
  readonly weight: number;
}

export const emptyShare = (): Share => ({ n: 0, weight: 0, squaredWeight: 0, hits: 0, hitWeight: 0 });
export const emptyMoments = (): Moments => ({ n: 0, weight: 0, squaredWeight: 0, mean: 0, spread: 0 });

function addMass(sums: Share | Moments, { count, weight }: Mass): void {
  sums.n += count;
  sums.weight += count * weight;
  sums.squaredWeight += count * weight * weight;
}

export function addToShare(share: Share, isHit: boolean, mass: Mass): void {
  addMass(share, mass);
  if (!isHit) return;
  share.hits += mass.count;
  share.hitWeight += mass.count * mass.weight;
}

/** Updates the mean as it goes, since a sum of squares loses its digits on large values. */
export function addToMoments(moments: Moments, value: number, mass: Mass): void {
  addMass(moments, mass);
  const distance = value - moments.mean;
  moments.mean += distance * ((mass.count * mass.weight) / moments.weight);
  moments.spread += mass.count * mass.weight * distance * (value - moments.mean);
}

function mergeMass(sums: Share | Moments, other: Share | Moments): void {
  sums.n += other.n;
  sums.weight += other.weight;
  sums.squaredWeight += other.squaredWeight;
}

export function mergeShares(share: Share, other: Share): void {
  mergeMass(share, other);
  share.hits += other.hits;
  share.hitWeight += other.hitWeight;
}

export function mergeMoments(moments: Moments, other: Moments): void {
  if (other.weight === 0) return;
  mergeMass(moments, other);
  const distance = other.mean - moments.mean;
  moments.mean += distance * (other.weight / moments.weight);
  moments.spread += other.spread + other.weight * distance * (other.mean - moments.mean);
}

/** Kish's effective size: unequal weights tell less than their number suggests. It is `n` when there are none. */
const effectiveSize = ({ weight, squaredWeight }: Share | Moments): number =>
  weight === 0 ? 0 : weight * (weight / squaredWeight);

export function proportionOf(share: Share): Proportion {
  const trials = effectiveSize(share);
  return {
    trials,
    successes: trials === 0 ? 0 : Math.min(trials, share.hitWeight * (trials / share.weight)),
  };
}

export function sampleOf(moments: Moments): Sample {
  const size = effectiveSize(moments);
  return {
    size,
    mean: moments.mean,
    variance: size > 1 ? ((moments.spread / moments.weight) * size) / (size - 1) : 0,
  };
}
