import type { Disparity, Group, Mean, Stratified } from '../analysis.js';
import type { Observation } from '../observe.js';
import type { Thresholds } from '../options.js';
import { gaugesOf, type Gauge } from '../tally/gauges.js';
import type { GroupingTally } from '../tally/schema.js';
import { referenceOf } from './attributes.js';
import { meansOf, stratifiedOf } from './breakdowns.js';
import { findingOf } from './disparities.js';
import { rateFigures, truthFigures } from './rates.js';
import { secondLook } from './second-look.js';
import { controlledTests, meanTests, rateTests, type Rules, type Test } from './tests.js';
import { weigh, type Weighed } from './weigh.js';

/** The groups of the whole file or of one segment, set against each other. */
export interface Comparison {
  readonly observation: Observation;
  /** The attributes, and the estimate of race. */
  readonly main: readonly GroupingTally[];
  readonly gauges: readonly Gauge[];
  readonly means: Mean[];
  readonly stratified: Stratified[];
  readonly tests: readonly Test[];
}

export interface Judgment extends Comparison {
  readonly weighed: readonly Weighed[];
  readonly groups: Group[];
  readonly intersections: Group[];
  readonly geography: Group[];
  readonly findings: Disparity[];
  readonly smallerGaps: Disparity[];
}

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

export const ofType = ({ groupings }: Observation, ...types: GroupingTally['type'][]): GroupingTally[] =>
  groupings.filter(({ type }) => types.includes(type));

export function compare(observation: Observation, rules: Rules): Comparison {
  const { groupings, input, adjusted, adjustedPrice } = observation;
  const hasDecisions = input.basis !== 'originations';
  const [main, gauges] = [ofType(observation, 'attribute', 'estimate'), gaugesOf(input)];
  // With no decisions, prices are all that intersections and tracts can be compared on.
  const gauged = hasDecisions ? main : groupings;
  const means = gauges.flatMap((gauge) => gauged.flatMap((grouping) => meansOf(grouping, gauge, rules)));
  const stratified = input.strata.length > 0 ? main.flatMap((grouping) => stratifiedOf(grouping, rules)) : [];
  const tests = [
    ...groupings.flatMap((grouping) => rateTests(grouping, rules)),
    ...[...means, ...adjustedPrice].flatMap((row) => meanTests(row, rules)),
    ...[...adjusted, ...stratified].flatMap((row) => controlledTests(row, rules)),
    ...groupings.flatMap((grouping) => secondLook(grouping, gauged.includes(grouping) ? gauges : [], rules)),
  ].filter(({ measure }) => hasDecisions || measure !== 'approval');
  return { observation, main, gauges, means, stratified, tests };
}

/** `corrected` has a p-value for each test, with the rest of the report's allowed for. */
export function judgeComparison(
  comparison: Comparison,
  corrected: readonly number[],
  rules: Rules,
): Judgment {
  const { observation, tests } = comparison;
  const weighed = weigh(tests, corrected, rules);
  const standingAs = (wanted: Weighed['standing']): Weighed[] =>
    weighed.filter(({ standing }) => standing === wanted);
  const flagged = standingAs('flagged').map(({ test }) => test);
  const firstLooks = tests.filter(({ isSecondLook }) => !isSecondLook);
  const judged = (some: readonly GroupingTally[]): Group[] =>
    judge(
      some.flatMap((grouping) => groupsOf(grouping, observation.truth !== null, rules)),
      firstLooks,
      flagged,
      rules,
    );
  const context = { ...comparison, groups: judged(comparison.main) };
  return {
    ...{ ...context, weighed },
    intersections: judged(ofType(observation, 'intersection')),
    geography: judged(ofType(observation, 'geography')),
    findings: standingAs('flagged').map((each) => findingOf(each, context)),
    smallerGaps: standingAs('smaller').map((each) => findingOf(each, context)),
  };
}
