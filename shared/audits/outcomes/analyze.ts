import type { Group, OutcomesAnalysis } from './analysis.js';
import { referenceOf, summarizeAttribute } from './figures/attributes.js';
import { calibrationOf, meansOf, periodsOf, reweighingOf, stratifiedOf } from './figures/breakdowns.js';
import { conclude, limitsOf } from './figures/conclude.js';
import { significantGaps } from './figures/disparities.js';
import { METRIC_NAMES } from './figures/metric-names.js';
import { rateFigures, truthFigures } from './figures/rates.js';
import { controlledTests, meanTests, rateTests, type Test } from './figures/tests.js';
import type { Observation } from './observe.js';
import type { Thresholds } from './options.js';
import type { GroupingTally } from './tally/schema.js';

/** Verdicts come later, once every test is known. */
function groupsOf(grouping: GroupingTally, hasTruth: boolean, { minGroupSize }: Thresholds): Group[] {
  const reference = referenceOf(grouping);
  return grouping.groups.map((group) => {
    const rates = rateFigures(group.decisions, reference?.decisions, minGroupSize);
    const truths = hasTruth ? truthFigures(group, reference) : undefined;
    const names = { attribute: grouping.name, value: group.value, reference: reference?.value ?? null };
    return {
      ...names,
      verdict: null,
      ...rates,
      ...truths,
      reasons: { ...rates.reasons, ...truths?.reasons },
    };
  });
}

/** A disparity that is past its threshold but not significant leaves the question open, as a small group does. */
function judge(
  groups: readonly Group[],
  tests: readonly Test[],
  flagged: readonly Test[],
  { minGroupSize }: Thresholds,
): Group[] {
  return groups.map((group) => {
    const { attribute, value } = group;
    const isOwn = (test: Test): boolean => test.attribute === attribute && test.value === value;
    const isAgainst = (test: Test): boolean =>
      test.groupIsWorse ? isOwn(test) : test.attribute === attribute && test.reference === value;
    if (flagged.some(isAgainst)) return { ...group, verdict: 'flagged' };
    if (!tests.some(isOwn)) return group;
    const reference = groups.find(
      (other) => other.attribute === attribute && other.value === group.reference,
    );
    const isOpen =
      group.tooSmall ||
      (reference?.n ?? 0) < minGroupSize ||
      tests.some((test) => isAgainst(test) && test.pastThreshold);
    return { ...group, verdict: isOpen ? 'inconclusive' : 'not-detected' };
  });
}

export function analyzeOutcomes(observation: Observation, thresholds: Thresholds): OutcomesAnalysis {
  const { groupings, ...observed } = observation;
  const { input, adjusted, adjustedPrice } = observed;
  const hasTruth = observed.truth !== null;
  const ofType = (...types: GroupingTally['type'][]): GroupingTally[] =>
    groupings.filter(({ type }) => types.includes(type));
  const main = ofType('attribute', 'estimate');

  const measures = (['price', 'score'] as const).filter((measure) => input[measure] !== undefined);
  const means = measures.flatMap((measure) => main.flatMap((grouping) => meansOf(grouping, measure)));
  const stratified = input.strata.length > 0 ? main.flatMap(stratifiedOf) : [];
  const tests = [
    ...groupings.flatMap((grouping) => rateTests(grouping, thresholds)),
    ...[...means, ...adjustedPrice].flatMap((row) => meanTests(row, thresholds)),
    ...[...adjusted, ...stratified].flatMap((row) => controlledTests(row, thresholds)),
  ];
  const unjudged = (some: GroupingTally[]): Group[] =>
    some.flatMap((grouping) => groupsOf(grouping, hasTruth, thresholds));
  const significant = significantGaps(tests, { observation, groups: unjudged(main), means, stratified });
  const flagged = significant.filter(({ test }) => test.pastThreshold);
  const judged = (some: GroupingTally[]): Group[] =>
    judge(
      unjudged(some),
      tests,
      flagged.map(({ test }) => test),
      thresholds,
    );

  const groups = judged(main);
  const findings = flagged.map(({ finding }) => finding);
  const smallerGaps = significant.filter(({ test }) => !test.pastThreshold).map(({ finding }) => finding);
  const [estimate] = ofType('estimate').map((grouping) => summarizeAttribute(grouping, hasTruth));
  return {
    ...conclude(observation, { groups, findings, smallerGaps, thresholds }),
    ...observed,
    thresholds,
    findings,
    smallerGaps,
    attributes: main.map((grouping) => summarizeAttribute(grouping, hasTruth)),
    groups,
    intersections: judged(ofType('intersection')),
    geography: judged(ofType('geography')),
    periods: main.flatMap((grouping) => periodsOf(grouping, thresholds.minGroupSize)),
    means,
    stratified,
    calibration: main.flatMap(calibrationOf),
    reweighing: ofType('attribute').flatMap((grouping) => reweighingOf(grouping, hasTruth)),
    bisg: estimate
      ? {
          attribute: estimate.attribute,
          unmatched: estimate.unknown,
          unmatchedShare: estimate.n > 0 ? estimate.unknown / estimate.n : null,
        }
      : null,
    metricNames: METRIC_NAMES,
    limits: limitsOf(observation, groups),
  };
}
