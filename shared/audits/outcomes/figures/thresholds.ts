import type { Observation } from '../observe.js';
import type { GivenThresholds, Thresholds } from '../options.js';
import { wordsOf } from '../study/traits.js';
import type { Moments } from '../tally/sums.js';

/** A denial ratio or an odds ratio counts only with a gap in rates of this much. */
export const LEAST_GAP = 0.02;

const DEFAULTS = { impactRatio: 0.8, denialRatio: 1.25, oddsRatio: 0.8, priceGap: 0.1 };

/** How much of each unit makes a percentage point. */
export const POINT = { percent: 1, fraction: 0.01, 'basis points': 100 };

const RATE = /rate$|^(apr|apy|interest|spread|margin|markup|yield|coupon|pct|percent|overage)$/;
const MONEY = /^(fees?|costs?|amount|amt|charges?|premium|payment|paid|dollars?|usd|credits)$/;

/** The root mean square, which says what scale the numbers are on even when they center on zero. */
function sizeOf({ groupings }: Observation, measure: 'price' | 'score'): number {
  const all: Moments[] = groupings[0]?.groups.map((group) => group[measure]) ?? [];
  const squares = all.reduce((sum, { spread, weight, mean }) => sum + spread + weight * mean ** 2, 0);
  return Math.sqrt(squares / all.reduce((sum, { weight }) => sum + weight, 0)) || 0;
}

function priceUnitOf(name: string, size: number): NonNullable<Thresholds['priceUnit']> {
  const words = wordsOf(name);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(/^(bps?|basis)$/)) return 'basis points';
  const isRate = has(RATE) || name.includes('%');
  if ((has(MONEY) && !has(/^(rate|pct|percent)$/) && !name.includes('%')) || (!isRate && size > 40))
    return 'amount';
  // A spread in percent is itself near zero.
  return size < (isRate && !has(/spread|margin|markup|overage/) ? 0.5 : 0.1) ? 'fraction' : 'percent';
}

function priceThresholds(name: string, size: number, given: number | undefined): Partial<Thresholds> {
  const priceUnit = priceUnitOf(name, size);
  if (priceUnit === 'amount') return { priceUnit, priceGap: given, priceTie: 1 };
  return { priceUnit, priceGap: given ?? DEFAULTS.priceGap, priceTie: 0.005 * POINT[priceUnit] };
}

/** The thresholds in force. Procedure 1 has none of those that are optional. */
export function thresholdsFor(
  given: GivenThresholds,
  observation: Observation,
  isProcedure1: boolean,
): Thresholds {
  const { errorRateGap, standardizedDifference, minGroupSize, impactRatio = DEFAULTS.impactRatio } = given;
  const first = { impactRatio, errorRateGap, standardizedDifference, minGroupSize };
  if (isProcedure1) return first;
  const { price, score } = observation.input;
  // Whoever sets the impact ratio alone has chosen the rule.
  const usual = given.impactRatio === undefined || given.denialRatio !== undefined ? DEFAULTS : undefined;
  const scoreScale = 10 ** Math.ceil(Math.log10(sizeOf(observation, 'score') || 1));
  return {
    ...first,
    denialRatio: given.denialRatio ?? usual?.denialRatio,
    oddsRatio: given.oddsRatio ?? usual?.oddsRatio,
    ...(price !== undefined && priceThresholds(price, sizeOf(observation, 'price'), given.priceGap)),
    scoreTie: score === undefined ? undefined : scoreScale / 1000,
  };
}

/** A gap in price, in basis points if the price is a rate. */
export function priceGapText(gap: number, { priceUnit = 'amount' }: Thresholds): string {
  if (priceUnit === 'amount') return String(Number(gap.toPrecision(3)));
  return `${Number(((100 * gap) / POINT[priceUnit]).toPrecision(3))} basis points`;
}
