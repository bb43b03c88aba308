import { isProcedure1, PROCEDURE, type Procedure } from '../common/procedure.js';
import type { Group, OutcomesAnalysis } from './analysis.js';
import { referenceOf, summarizeAttribute } from './figures/attributes.js';
import { calibrationOf, meansOf, periodsOf, reweighingOf, stratifiedOf } from './figures/breakdowns.js';
import { conclude, limitsOf } from './conclude.js';
import { findingOf } from './figures/disparities.js';
import { METRIC_NAMES } from './figures/metric-names.js';
import { rateFigures, truthFigures } from './figures/rates.js';
import { secondLook } from './figures/second-look.js';
import { controlledTests, meanTests, rateTests, type Test } from './figures/tests.js';
import { thresholdsFor } from './figures/thresholds.js';
import { withWhyNotFlagged } from './figures/unflagged.js';
import { weigh, type Weighed } from './figures/weigh.js';
import type { Observation } from './observe.js';
import type { OutcomesOptions, Thresholds } from './options.js';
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
  const { groupings, columnSpots, ...observed } = observation;
  const { input, adjusted, adjustedPrice } = observed;
  const thresholds = thresholdsFor(options.thresholds, observation, isProcedure1(procedure));
  const rules = { ...thresholds, isProcedure1: isProcedure1(procedure) };
  const hasTruth = observed.truth !== null;
  const ofType = (...types: GroupingTally['type'][]): GroupingTally[] =>
    groupings.filter(({ type }) => types.includes(type));
  const main = ofType('attribute', 'estimate');

  const measures = (['price', 'score'] as const).filter((measure) => input[measure] !== undefined);
  const means = measures.flatMap((measure) => main.flatMap((grouping) => meansOf(grouping, measure, rules)));
  const stratified = input.strata.length > 0 ? main.flatMap((grouping) => stratifiedOf(grouping, rules)) : [];
  const tests = [
    ...groupings.flatMap((grouping) => rateTests(grouping, rules)),
    ...[...means, ...adjustedPrice].flatMap((row) => meanTests(row, rules)),
    ...[...adjusted, ...stratified].flatMap((row) => controlledTests(row, rules)),
  ];
  const allTests = [
    ...tests,
    ...groupings.flatMap((grouping) => secondLook(grouping, main.includes(grouping) ? measures : [], rules)),
  ];
  const weighed = weigh(allTests);
  const standingAs = (wanted: Weighed['standing']): Weighed[] =>
    weighed.filter(({ standing }) => standing === wanted);
  const unjudged = (some: GroupingTally[]): Group[] =>
    some.flatMap((grouping) => groupsOf(grouping, hasTruth, thresholds));
  const flagged = standingAs('flagged').map(({ test }) => test);
  const judged = (some: GroupingTally[]): Group[] => judge(unjudged(some), tests, flagged, thresholds);

  const groups = judged(main);
  const context = { observation, groups, means, stratified };
  const findings = standingAs('flagged').map((each) => findingOf(each, context));
  const smallerGaps = standingAs('smaller').map((each) => findingOf(each, context));
  const tables = {
    ...{ groups, intersections: judged(ofType('intersection')), geography: judged(ofType('geography')) },
    ...{ means, stratified, adjusted, adjustedPrice },
  };
  const results = { ...tables, thresholds, findings, smallerGaps };
  const [estimate] = ofType('estimate').map((grouping) => summarizeAttribute(grouping, hasTruth));
  return {
    ...conclude({ ...results, observation, main, measures, tests: allTests, maxGap: options.maxGap }, rules),
    ...observed,
    thresholds,
    findings,
    smallerGaps,
    attributes: main.map((grouping) => summarizeAttribute(grouping, hasTruth)),
    ...(rules.isProcedure1 ? tables : { ...withWhyNotFlagged(tables, weighed), ...omissionsOf(main) }),
    periods: main.flatMap((grouping) => periodsOf(grouping, thresholds.minGroupSize)),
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
