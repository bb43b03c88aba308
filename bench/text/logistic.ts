import { probability } from '../../shared/judging/local/head.js';

export interface Point {
  readonly encoding: readonly number[];
  readonly biased: boolean;
}

const STEPS = 250;
const STEP_SIZE = 4;
const MOMENTUM = 0.95;

/** Logistic regression with an L2 penalty, by gradient descent from zero, so every run gives the same fit. */
export function fit(points: readonly Point[], penalty: number): { intercept: number; weights: number[] } {
  const size = points[0]?.encoding.length ?? 0;
  const model = { intercept: 0, weights: new Array<number>(size).fill(0) };
  const velocity = new Float64Array(size);
  for (let step = 0; step < STEPS; step++) {
    const gradient = Float64Array.from(model.weights, (weight) => penalty * weight);
    let meanError = 0;
    for (const { encoding, biased } of points) {
      const error = (probability(model, encoding) - Number(biased)) / points.length;
      meanError += error;
      for (let index = 0; index < size; index++) {
        gradient[index] = (gradient[index] ?? 0) + error * (encoding[index] ?? 0);
      }
    }
    velocity.set(velocity.map((value, index) => MOMENTUM * value + (gradient[index] ?? 0)));
    model.weights = model.weights.map((weight, index) => weight - STEP_SIZE * (velocity[index] ?? 0));
    model.intercept -= meanError;
  }
  return model;
}
