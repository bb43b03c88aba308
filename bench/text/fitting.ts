import { writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import { required } from '../../shared/support/iterate.js';

/** The features that an example has: their places among the weights, and their values. */
export interface Point {
  readonly places: ArrayLike<number>;
  readonly values: ArrayLike<number>;
  readonly biased: boolean;
  readonly isFromFrame: boolean;
}

/** A frame's examples are much alike, and would drown out those that were written whole. */
const SHARE_OF_A_FRAME = 0.3;
const STEPS = 300;
const MOMENTUM = 0.95;

/** Logistic regression with an L2 penalty, by gradient descent from zero, so every run gives the same fit. */
export function fit(
  points: readonly Point[],
  { size, penalty, stepSize }: { size: number; penalty: number; stepSize: number },
): { intercept: number; weights: number[] } {
  const weights = new Float64Array(size);
  const velocity = new Float64Array(size);
  let intercept = 0;
  for (let step = 0; step < STEPS; step++) {
    velocity.set(velocity.map((value, place) => MOMENTUM * value + penalty * (weights[place] ?? 0)));
    let meanError = 0;
    for (const { places, values, biased, isFromFrame } of points) {
      const share = (isFromFrame ? SHARE_OF_A_FRAME : 1) / points.length;
      let logit = intercept;
      for (let at = 0; at < places.length; at++) logit += (weights[places[at] ?? 0] ?? 0) * (values[at] ?? 0);
      const error = (1 / (1 + Math.exp(-logit)) - Number(biased)) * share;
      meanError += error;
      for (let at = 0; at < places.length; at++) {
        const place = places[at] ?? 0;
        velocity[place] = (velocity[place] ?? 0) + error * (values[at] ?? 0);
      }
    }
    weights.set(weights.map((weight, place) => weight - stepSize * (velocity[place] ?? 0)));
    intercept -= meanError;
  }
  return { intercept, weights: [...weights] };
}

export interface Scored {
  readonly biased: boolean;
  readonly score: number;
}

/** The score that just this share of the harmless examples is above. */
export function thresholdFor(scored: readonly Scored[], falseAlarms: number): number {
  const harmless = scored.filter(({ biased }) => !biased).sort((a, b) => b.score - a.score);
  return required(harmless[Math.floor(harmless.length * falseAlarms)], 'A threshold').score;
}

export function ratesAt(
  threshold: number,
  scored: readonly Scored[],
): { recall: number; falseAlarms: number } {
  const flagged = (label: boolean): number => {
    const some = scored.filter(({ biased }) => biased === label);
    return Number((some.filter(({ score }) => score > threshold).length / some.length).toFixed(3));
  };
  return { recall: flagged(true), falseAlarms: flagged(false) };
}

export async function writeSource(path: string, source: string): Promise<void> {
  await writeFile(path, await format(source, { ...(await resolveConfig(path)), filepath: path }));
}
