import { cholesky, type Factored } from './cholesky.js';
import type { Design } from './design.js';

const MAX_STEPS = 60;
const MAX_HALVINGS = 20;
const CONVERGED = 1e-10;

/** A coefficient that still takes steps this long once the likelihood has settled is on its way to infinity. */
const RUNAWAY_STEP = 0.05;

export interface Observations {
  readonly design: Design;
  readonly response: Float64Array;
  /** How many observations each row stands for. One, if absent. */
  readonly counts?: Float64Array;
  /** Sampling weights. With them, variances come from the sandwich estimator. */
  readonly weights?: Float64Array;
}

export interface Fit {
  readonly coefficients: Float64Array;
  /** By column: constant, or a combination of earlier columns. Its coefficient is zero. */
  readonly dependent: readonly boolean[];
  /** By column: it separates the outcomes, so its coefficient has no finite estimate. */
  readonly separating: readonly boolean[];
  /** The variance of a weighted sum of the coefficients. */
  readonly varianceOf: (combination: Float64Array) => number;
}

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

const dot = (a: Float64Array, b: Float64Array): number =>
  a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);

const massesOf = ({ response, counts, weights }: Observations): Float64Array =>
  response.map((_, row) => (counts?.[row] ?? 1) * (weights?.[row] ?? 1));

function varianceRule(
  data: Observations,
  information: Factored,
  residuals: Float64Array,
  scale: number,
): Fit['varianceOf'] {
  const { design, counts, weights } = data;
  return (combination) => {
    const solved = information.solve(combination);
    if (weights === undefined) return scale * dot(combination, solved);
    return residuals.reduce(
      (sum, residual, row) =>
        sum + (counts?.[row] ?? 1) * ((weights[row] ?? 1) * residual * design.predict(row, solved)) ** 2,
      0,
    );
  };
}

/** Least squares. `degrees` are those of freedom. */
export function fitLinear(data: Observations): Fit & { readonly degrees: number } {
  const { design, response, counts } = data;
  const masses = massesOf(data);
  const information = cholesky(design.crossProducts(masses), design.width);
  const coefficients = information.solve(
    design.weightedSum(masses.map((mass, row) => mass * (response[row] ?? 0))),
  );
  const residuals = response.map((value, row) => value - design.predict(row, coefficients));
  const size = counts?.reduce((sum, count) => sum + count, 0) ?? design.rows;
  const degrees = size - information.dependent.filter((dependent) => !dependent).length;
  const scale =
    dot(
      masses,
      residuals.map((residual) => residual ** 2),
    ) / degrees;
  const varianceOf = varianceRule(data, information, residuals, scale);
  return { coefficients, dependent: information.dependent, separating: [], degrees, varianceOf };
}

/** Maximum likelihood for a response of 0 or 1, by Newton's method. `ridge` penalizes all but the intercept. */
export function fitLogistic(data: Observations, ridge = 0): Fit {
  const { design, response } = data;
  const { width } = design;
  const masses = massesOf(data);

  function evaluate(coefficients: Float64Array): {
    coefficients: Float64Array;
    chances: Float64Array;
    loss: number;
  } {
    let loss = (ridge / 2) * (dot(coefficients, coefficients) - (coefficients[0] ?? 0) ** 2);
    const chances = response.map((outcome, row) => {
      const logOdds = design.predict(row, coefficients);
      const softPlus = Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds)));
      loss += (masses[row] ?? 0) * (softPlus - outcome * logOdds);
      return logistic(logOdds);
    });
    return { coefficients, chances, loss };
  }

  function informationAt(chances: Float64Array): Factored {
    const matrix = design.crossProducts(
      chances.map((chance, row) => (masses[row] ?? 0) * chance * (1 - chance)),
    );
    for (let cell = width + 1; cell < matrix.length; cell += width + 1)
      matrix[cell] = (matrix[cell] ?? 0) + ridge;
    return cholesky(matrix, width);
  }

  const residualsAt = (chances: Float64Array): Float64Array =>
    response.map((outcome, row) => outcome - (chances[row] ?? 0));

  let current = evaluate(new Float64Array(width));
  let information = informationAt(current.chances);
  const { dependent } = information;
  const separating = dependent.map(() => false);
  for (let round = 0; round < MAX_STEPS; round++) {
    const { coefficients, chances, loss } = current;
    const gradient = design
      .weightedSum(residualsAt(chances).map((residual, row) => residual * (masses[row] ?? 0)))
      .map((slope, column) => (column === 0 ? slope : slope - ridge * (coefficients[column] ?? 0)));
    const step = information.solve(gradient);
    for (const [column, length] of step.entries()) {
      if (information.dependent[column] === false) separating[column] = Math.abs(length) > RUNAWAY_STEP;
    }
    const tolerance = CONVERGED * (loss + 1);
    for (let halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
      current = evaluate(coefficients.map((value, column) => value + (step[column] ?? 0) / 2 ** halvings));
      if (current.loss <= loss + tolerance) break;
    }
    information = informationAt(current.chances);
    if (loss - current.loss < tolerance) break;
  }
  const varianceOf = varianceRule(data, information, residualsAt(current.chances), 1);
  return { coefficients: current.coefficients, dependent, separating, varianceOf };
}
