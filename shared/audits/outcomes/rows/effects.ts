import { meanAndSpread } from '../../../stats/averages.js';
import { tQuantile, twoSidedP } from '../../../stats/distributions.js';
import { Z_95, type Interval } from '../../../stats/proportions.js';
import { logistic, type Fit, type Observations } from '../../../stats/regression.js';
import type { Adjusted, AdjustedPrice } from './schema.js';

type Identity = 'attribute' | 'value' | 'reference' | 'n' | 'controls';
export type DecisionEffect = Omit<Adjusted, Identity>;
export type PriceEffect = Omit<AdjustedPrice, Identity>;

/** A fitted model whose first term is the group. A row's level of it is also its column, and 0 is the reference. */
export interface GroupModel<F extends Fit = Fit> {
  readonly data: Observations;
  readonly fit: F;
  readonly levels: Int32Array;
  readonly levelCount: number;
}

const around = (estimate: number, reach: number): Interval => [estimate - reach, estimate + reach];

function standardErrorOf({ coefficients, varianceOf }: Fit, column: number): number {
  return Math.sqrt(varianceOf(coefficients.map((_, index) => Number(index === column))));
}

export const noDecisionEffect = (reason: string): DecisionEffect => ({
  ...{ coefficient: null, standardError: null, pValue: null, oddsRatio: null, oddsRatioInterval: null },
  ...{ marginalEffect: null, marginalEffectInterval: null, impactRatio: null },
  reasons: { oddsRatio: reason, marginalEffect: reason },
});

/** The marginal effect's interval is by the delta method. */
export function decisionEffect(
  { data, fit, levels, levelCount }: GroupModel,
  column: number,
): DecisionEffect {
  const { design, response, counts, weights } = data;
  const coefficient = fit.coefficients[column] ?? 0;
  const standardError = standardErrorOf(fit, column);
  if (fit.separating[column] === true || !(standardError > 0 && standardError < 100)) {
    return noDecisionEffect(
      'Perfect separation: the group and the controls settle the decision, so the odds have no finite estimate.',
    );
  }

  let [total, inGroup, inReference, ownSlope] = [0, 0, 0, 0];
  const slopes = response.map((_, row) => {
    const mass = (counts?.[row] ?? 1) * (weights?.[row] ?? 1);
    const level = levels[row] ?? 0;
    const logOdds =
      design.predict(row, fit.coefficients) - (level === 0 ? 0 : (fit.coefficients[level] ?? 0));
    const [p, q] = [logistic(logOdds + coefficient), logistic(logOdds)];
    total += mass;
    inGroup += mass * p;
    inReference += mass * q;
    ownSlope += mass * p * (1 - p);
    return mass * (p * (1 - p) - q * (1 - q));
  });
  const gradient = design
    .weightedSum(slopes)
    .fill(0, 1, levelCount)
    .fill(ownSlope, column, column + 1);
  const marginalEffect = (inGroup - inReference) / total;
  const [low, high] = around(coefficient, Z_95 * standardError);
  return {
    coefficient,
    standardError,
    pValue: twoSidedP(coefficient / standardError),
    oddsRatio: Math.exp(coefficient),
    oddsRatioInterval: [Math.exp(low), Math.exp(high)],
    marginalEffect,
    marginalEffectInterval: around(marginalEffect, (Z_95 * Math.sqrt(fit.varianceOf(gradient))) / total),
    impactRatio: inGroup / inReference,
    reasons: {},
  };
}

export const noPriceEffect = (reason: string): PriceEffect => ({
  ...{ gap: null, gapInterval: null, standardizedDifference: null, pValue: null },
  reasons: { gap: reason },
});

export function priceEffect(
  { data: { response }, fit }: GroupModel<Fit & { degrees: number }>,
  column: number,
): PriceEffect {
  const gap = fit.coefficients[column] ?? 0;
  const standardError = standardErrorOf(fit, column);
  const { mean, spread } = meanAndSpread(response);
  if (fit.degrees < 1 || !(spread > Math.abs(mean) * 1e-12)) {
    return noPriceEffect('There are too few prices, or they do not vary.');
  }
  // A price that follows a formula leaves only rounding error, which must not be tested as if it were evidence.
  const error = Math.max(standardError, spread * 1e-9);
  return {
    gap,
    gapInterval: around(gap, tQuantile(0.975, fit.degrees) * error),
    standardizedDifference: gap / spread,
    pValue: twoSidedP(gap / error, fit.degrees),
    reasons: {},
  };
}
