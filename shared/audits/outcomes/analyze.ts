import { isProcedure1, PROCEDURE, type Procedure } from '../common/procedure.js';
import type { OutcomesAnalysis } from './analysis.js';
import { conclude, limitsOf } from './conclude.js';
import { summarizeAttribute } from './figures/attributes.js';
import { calibrationOf, periodsOf, reweighingOf } from './figures/breakdowns.js';
import { compare, judgeComparison, ofType } from './figures/compare.js';
import { METRIC_NAMES } from './figures/metric-names.js';
import { thresholdsFor } from './figures/thresholds.js';
import { withWhyNotFlagged } from './figures/unflagged.js';
import { correctedFor } from './figures/weigh.js';
import { reviewRedlining } from './focal-points/redlining.js';
import { reviewSegments } from './focal-points/segments.js';
import type { Observation } from './observe.js';
import type { OutcomesOptions } from './options.js';
import type { GroupingTally } from './tally/schema.js';

/** What each attribute's figures leave out. */
const omissionsOf = (
  main: readonly GroupingTally[],
): Pick<OutcomesAnalysis, 'leftOut' | 'unknownValues'> => ({
  leftOut: main.flatMap(({ name, groups, asides = [] }) =>
    asides
      .filter(({ standing }) => standing !== 'assumed')
      .map(({ key, value, cause, count }) => ({
        ...{ attribute: name, value: groups.find((group) => group.key === key)?.value ?? value },
        ...{ cause, count },
      })),
  ),
  unknownValues: main.flatMap(({ name, unknowns = [] }) =>
    unknowns.map(({ value, decisions }) => ({ attribute: name, value, n: decisions.n })),
  ),
});

export function analyzeOutcomes(
  observation: Observation,
  options: Pick<OutcomesOptions, 'thresholds' | 'maxGap'>,
  procedure: Procedure = { procedure: PROCEDURE },
): OutcomesAnalysis {
  const { groupings, columnSpots, segments, market, ...observed } = observation;
  const { input, outcome, adjusted, adjustedPrice } = observed;
  const thresholds = thresholdsFor(options.thresholds, observation, isProcedure1(procedure));
  const steering = input.basis === 'steering' ? outcome.column : undefined;
  const rules = { ...thresholds, steering, isProcedure1: isProcedure1(procedure) };
  const hasTruth = observed.truth !== null;

  const families = 1 + Number(segments !== undefined) + Number(market !== undefined);
  const comparison = compare(observation, rules);
  const pValues = comparison.tests.map(({ pValue }) => pValue);
  const whole = judgeComparison(comparison, correctedFor(families, pValues), rules);
  const bySegment = segments && reviewSegments(whole, segments, families, rules);
  const byArea = market && reviewRedlining(market, families, rules);

  const { main, groups, intersections, geography, means, stratified, weighed, smallerGaps } = whole;
  const tables = { groups, intersections, geography, means, stratified, adjusted, adjustedPrice };
  const findings = [...(byArea?.findings ?? []), ...whole.findings, ...(bySegment?.findings ?? [])];
  const focalPoints = [byArea, bySegment].filter((review) => review !== undefined);
  const [estimate] = ofType(observation, 'estimate').map((grouping) =>
    summarizeAttribute(grouping, hasTruth),
  );
  return {
    ...conclude({ ...whole, ...tables, thresholds, findings, focalPoints, maxGap: options.maxGap }, rules),
    ...observed,
    thresholds,
    findings,
    smallerGaps,
    ...(!rules.isProcedure1 && { segments: bySegment?.segments ?? [], redlining: byArea?.redlining ?? [] }),
    attributes: main.map((grouping) => summarizeAttribute(grouping, hasTruth)),
    ...(rules.isProcedure1 ? tables : { ...withWhyNotFlagged(tables, weighed), ...omissionsOf(main) }),
    periods: main.flatMap((grouping) => periodsOf(grouping, thresholds.minGroupSize)),
    calibration: main.flatMap(calibrationOf),
    reweighing: ofType(observation, 'attribute').flatMap((grouping) => reweighingOf(grouping, hasTruth)),
    bisg: estimate
      ? {
          attribute: estimate.attribute,
          unmatched: estimate.unknown,
          unmatchedShare: estimate.n > 0 ? estimate.unknown / estimate.n : null,
        }
      : null,
    metricNames: METRIC_NAMES,
    limits: limitsOf(observation, groups, rules),
  };
}
