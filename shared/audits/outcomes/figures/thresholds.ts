import type { Observation } from '../observe.js';
import type { GivenThresholds, PriceRule, Thresholds } from '../options.js';
import { isInDollars } from '../study/price-units.js';
import { gaugesOf, scaleOf, unitOf, type Gauge } from '../tally/gauges.js';
import { whole } from '../../../support/wording.js';

/** A denial ratio or an odds ratio counts only with a gap in rates of this much. */
export const LEAST_GAP = 0.02;

const DEFAULTS = { impactRatio: 0.8, denialRatio: 1.25, oddsRatio: 0.8, priceGap: 0.1 };

/** How much of each unit makes a percentage point. */
export const POINT = { percent: 1, fraction: 0.01, 'basis points': 100 };

/** One gap cannot be both points and dollars, so among mixed prices it is the rates'. */
function priceRules(
  gauges: readonly Gauge[],
  { groupings }: Observation,
  given: number | undefined,
): (PriceRule & { column: string })[] {
  const hasRates = gauges.some((gauge) => unitOf(gauge, groupings) !== 'amount');
  return gauges.map((gauge) => {
    const [{ column }, priceUnit] = [gauge, unitOf(gauge, groupings)];
    return priceUnit === 'amount'
      ? { column, priceUnit, priceGap: hasRates ? undefined : given, priceTie: 1 }
      : { column, priceUnit, priceGap: given ?? DEFAULTS.priceGap, priceTie: 0.005 * POINT[priceUnit] };
  });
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
  const gauges = gaugesOf(observation.input);
  const score = gauges.find(({ measure }) => measure === 'score');
  const prices = priceRules(
    gauges.filter((gauge) => gauge !== score),
    observation,
    given.priceGap,
  );
  const { priceUnit, priceGap, priceTie } = prices[0] ?? {};
  // Whoever sets the impact ratio alone has chosen the rule.
  const usual = given.impactRatio === undefined || given.denialRatio !== undefined ? DEFAULTS : undefined;
  return {
    ...first,
    denialRatio: given.denialRatio ?? usual?.denialRatio,
    oddsRatio: given.oddsRatio ?? usual?.oddsRatio,
    ...(prices.length > 0 && { priceUnit, priceGap, priceTie, prices }),
    scoreTie: score && 10 ** Math.ceil(Math.log10(scaleOf(score, observation.groupings) || 1)) / 1000,
  };
}

/** Procedure 1 has no rule for a price, and names no column. */
export const priceRuleFor = ({ prices }: Thresholds, column: string | undefined): PriceRule =>
  prices?.find((rule) => rule.column === column) ?? {};

/** How a gap in this price is shown: in basis points if it is a rate. */
export function gapUnitOf(
  thresholds: Thresholds,
  column: string | undefined,
): { unit?: 'basis points' | 'dollars'; factor: number } {
  const { priceUnit } = priceRuleFor(thresholds, column);
  if (priceUnit !== undefined && priceUnit !== 'amount')
    return { unit: 'basis points', factor: 100 / POINT[priceUnit] };
  return { unit: priceUnit && isInDollars(column ?? '') ? 'dollars' : undefined, factor: 1 };
}

export function priceGapText(gap: number, thresholds: Thresholds, column: string | undefined): string {
  const { unit, factor } = gapUnitOf(thresholds, column);
  const size = Number((gap * factor).toPrecision(3));
  if (unit === 'dollars') return `$${gap >= 100 ? whole(gap) : gap.toFixed(2)}`;
  return unit === undefined ? String(size) : `${size} ${unit}`;
}
