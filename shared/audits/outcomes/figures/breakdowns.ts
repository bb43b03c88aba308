import { fisherExact } from '../../../stats/fisher.js';
import { mantelHaenszel } from '../../../stats/mantel-haenszel.js';
import { meanDifference, type MeanDifference, type Sample } from '../../../stats/mean-difference.js';
import { rateOf, wilsonInterval, type Proportion } from '../../../stats/proportions.js';
import type { CalibrationBand, Mean, OutcomesAnalysis, Stratified } from '../analysis.js';
import { reweighing, type LabelMasses } from '../reweigh.js';
import { isUnknownGroup } from '../study/unknown-groups.js';
import type { GroupingTally } from '../tally/schema.js';
import { proportionOf, sampleOf } from '../tally/sums.js';
import { referenceOf } from './attributes.js';
import { rateFigures } from './rates.js';
import type { Rules } from './tests.js';
import type { Gauge } from '../tally/gauges.js';

type Difference = Pick<MeanDifference, 'gap' | 'gapInterval' | 'pValue'> & Partial<MeanDifference>;

/** Where each group has one value throughout, the test is of how unlikely so clean a split is. */
function differenceOfConstants(own: Sample, other: Sample): Difference | undefined {
  if (own.size <= 1 || other.size <= 1) return undefined;
  const gap = own.mean - other.mean;
  const split = fisherExact(
    { successes: 0, trials: own.size },
    { successes: other.size, trials: other.size },
  );
  return { gap, gapInterval: [gap, gap], pValue: gap === 0 ? 1 : split };
}

function differenceOf(own: Sample, other: Sample, { isProcedure1 }: Rules): Difference | undefined {
  return meanDifference(own, other) ?? (isProcedure1 ? undefined : differenceOfConstants(own, other));
}

export function meansOf(grouping: GroupingTally, gauge: Gauge, rules: Rules): Mean[] {
  const { measure, column } = gauge;
  const reference = referenceOf(grouping);
  return grouping.groups.map((group) => {
    const { n, mean } = gauge.of(group);
    const difference =
      reference && group !== reference
        ? differenceOf(sampleOf(gauge.of(group)), sampleOf(gauge.of(reference)), rules)
        : undefined;
    const reasons: Record<string, string> = {};
    if (n === 0) reasons.mean = `No row of the group has a ${measure}.`;
    if (difference === undefined) {
      reasons.gap =
        group === reference
          ? 'This is the reference group.'
          : 'There are too few values, or they do not vary.';
    } else if (difference.standardized === undefined)
      reasons.standardizedDifference = 'The values do not vary within the groups.';
    return {
      ...{ attribute: grouping.name, value: group.value, reference: reference?.value ?? null, measure, n },
      ...(!rules.isProcedure1 && { column }),
      mean: n > 0 ? mean : null,
      gap: difference?.gap ?? null,
      gapInterval: difference?.gapInterval ?? null,
      standardizedDifference: difference?.standardized ?? null,
      standardizedDifferenceInterval: difference?.standardizedInterval ?? null,
      pValue: difference?.pValue ?? null,
      reasons,
    };
  });
}

/** Mantel and Haenszel's pooled difference of rates. */
function pooledGap(strata: readonly (readonly [Proportion, Proportion])[]): number | null {
  let [gaps, weights] = [0, 0];
  for (const [own, other] of strata) {
    const weight = (own.trials * other.trials) / (own.trials + other.trials);
    gaps += weight * (rateOf(own) - rateOf(other));
    weights += weight;
  }
  return weights > 0 ? gaps / weights : null;
}

export function stratifiedOf(grouping: GroupingTally, { isProcedure1 }: Rules): Stratified[] {
  const reference = referenceOf(grouping);
  if (reference === undefined) return [];
  const referenceShares = new Map(reference.strata);
  return grouping.groups
    .filter((group) => group !== reference && !isUnknownGroup(group.value))
    .map(({ value, strata }) => {
      const shared = strata.flatMap(([name, own]) => {
        const other = referenceShares.get(name);
        return other ? [{ own, other }] : [];
      });
      const pairs = shared.map(({ own, other }): [Proportion, Proportion] => [
        proportionOf(own),
        proportionOf(other),
      ]);
      const pooled = mantelHaenszel(pairs);
      const reasons: Record<string, string> = {};
      if (pooled?.odds === undefined) {
        reasons.oddsRatio = pooled
          ? 'It would be zero or infinite.'
          : 'No stratum has both groups and both outcomes.';
      }
      return {
        ...{ attribute: grouping.name, value, reference: reference.value, strata: shared.length, reasons },
        n: shared.reduce((sum, { own, other }) => sum + own.n + other.n, 0),
        ...(!isProcedure1 && { gap: pooledGap(pairs) }),
        oddsRatio: pooled?.odds?.ratio ?? null,
        oddsRatioInterval: pooled?.odds?.interval ?? null,
        impactRatio: pooled?.rateRatio ?? null,
        pValue: pooled?.pValue ?? null,
      };
    });
}

export function periodsOf(grouping: GroupingTally, minGroupSize: number): OutcomesAnalysis['periods'] {
  const reference = referenceOf(grouping);
  const referenceShares = new Map(reference?.periods);
  return grouping.groups.flatMap(({ value, periods }) =>
    periods.map(([period, share]) => ({
      ...{ attribute: grouping.name, value, reference: reference?.value ?? null, period },
      ...rateFigures(share, referenceShares.get(period), minGroupSize),
    })),
  );
}

export const calibrationOf = ({ name, groups }: GroupingTally): CalibrationBand[] =>
  groups.flatMap(({ value, calibration }) =>
    calibration.flatMap(({ truths, scores }, index) => {
      if (truths.n === 0) return [];
      const observed = proportionOf(truths);
      const figures = { meanScore: scores.mean, rate: rateOf(observed), interval: wilsonInterval(observed) };
      return [{ attribute: name, value, band: index + 1, n: truths.n, ...figures }];
    }),
  );

/** A model is trained on the truth where there is one, so that is then the label to balance. */
export function reweighingOf(
  { name, groups }: GroupingTally,
  hasTruth: boolean,
): OutcomesAnalysis['reweighing'] {
  const masses = groups.map(({ value, decisions, tpr, fpr }): [string, LabelMasses] => [
    value,
    hasTruth ? [fpr.weight, tpr.weight] : [decisions.weight - decisions.hitWeight, decisions.hitWeight],
  ]);
  return [...reweighing(new Map(masses))].map(([value, [unfavorable, favorable]]) => ({
    attribute: name,
    value,
    favorable,
    unfavorable,
  }));
}
