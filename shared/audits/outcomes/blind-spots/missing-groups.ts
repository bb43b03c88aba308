import { blocking, caveat, type BlindSpot } from '../../../engine/verdict.js';
import { counted, percent } from '../../../support/wording.js';
import { listed, quoted } from '../../../tables/columns.js';
import { referenceOf } from '../figures/attributes.js';
import { meansOf } from '../figures/breakdowns.js';
import { meanTests, rateTests, type Rules } from '../figures/tests.js';
import { IMPOSSIBLE_AGE } from '../study/attribute-grouping.js';
import { BLANK, isUnknownGroup } from '../study/unknown-groups.js';
import type { GroupingTally, GroupTally, UnknownTally } from '../tally/schema.js';
import { confirmed, onePerAttribute, type Suspicion } from './suspicion.js';
import type { Gauge } from '../tally/gauges.js';

const MOST_NAMED = 10;
const STRAY_SHARE = 0.01;

const sizeOf = (groups: readonly GroupTally[]): number =>
  groups.reduce((sum, { decisions }) => sum + decisions.n, 0);
const knownGroups = ({ groups }: GroupingTally): GroupTally[] =>
  groups.filter(({ value }) => !isUnknownGroup(value));

function remedyFor({ name, type }: GroupingTally, code: string | undefined): string {
  if (type === 'estimate') return 'Use the full Census tables, and check the surnames and ZIP codes.';
  if (code === undefined || code === IMPOSSIBLE_AGE)
    return `Fill in ${quoted(name)}, or name the columns to compare with --group.`;
  const setting = quoted(`${name}=${code === BLANK ? '' : code}`);
  return `Fill in ${quoted(name)} or, if ${code === BLANK ? 'a blank' : quoted(code)} is a group, say so with --as-group ${setting}.`;
}

type Suspect = Suspicion & {
  attribute: string;
  grouping: GroupingTally;
  unknown: UnknownTally;
  evidence: string;
};

/** The tests that each code for "unknown" would get, were it a group. */
function asIfGroups(grouping: GroupingTally, gauges: readonly Gauge[], rules: Rules): Suspect[] {
  const reference = referenceOf(grouping);
  if (reference === undefined) return [];
  return (grouping.unknowns ?? []).flatMap((unknown) => {
    const pair = { ...grouping, groups: [reference, { ...unknown, key: '', value: '' }] };
    const code = [BLANK, IMPOSSIBLE_AGE].includes(unknown.value)
      ? unknown.value.replace(BLANK, 'blank')
      : quoted(unknown.value);
    const means = gauges.flatMap((gauge) => meansOf(pair, gauge, rules));
    return [...rateTests(pair, rules), ...means.flatMap((row) => meanTests(row, rules))].map((test) => ({
      ...{ attribute: grouping.name, grouping, unknown, pValue: test.pValue, matters: test.pastThreshold },
      evidence:
        `Rows whose ${grouping.name} is ${code} were read as unknown, and ` +
        (test.groupIsWorse
          ? `fared worse than ${reference.value}`
          : `${reference.value} fared worse than they did`) +
        ` on ${test.measure}: ${test.evidence}.`,
    }));
  });
}

function coverageSpot(grouping: GroupingTally, isRaceEstimated: boolean): BlindSpot | undefined {
  const { name, groups, trait, unknowns = [] } = grouping;
  const known = knownGroups(grouping);
  const [all, notHmda] = [sizeOf(groups), unknowns.filter(({ excuse }) => excuse !== 'hmda')];
  const [commonest] = notHmda.toSorted((a, b) => b.decisions.n - a.decisions.n);
  // BISG is the remedy for a race that is seldom known.
  const spot = isRaceEstimated && (trait === 'race' || trait === 'ethnicity') ? caveat : blocking;
  const unknownFor = `${quoted(name)} is unknown for ${counted(sizeOf(unknowns), 'decision')} (${percent(sizeOf(unknowns) / all)})`;
  if (sizeOf(notHmda) > all / 2) return spot(`${unknownFor}. ${remedyFor(grouping, commonest?.value)}`);
  if (known.length === 1) {
    return spot(
      `${quoted(name)} has only one known group, ${known[0]?.value ?? ''}, so there is nothing to compare. Use a ` +
        'file that holds the other groups, or name the columns to compare with --group.',
    );
  }
  if (unknowns.length === 0) return undefined;
  return caveat(
    `${unknownFor}, which were not tested. ` +
      (commonest
        ? remedyFor(grouping, commonest.value)
        : 'HMDA allows that. Check how the answers are collected.'),
  );
}

function smallGroupSpot(grouping: GroupingTally, { minGroupSize }: Rules): BlindSpot | undefined {
  const small = knownGroups(grouping).filter(({ decisions }) => decisions.n < minGroupSize);
  if (small.length === 0) return undefined;
  const names =
    small.length > MOST_NAMED ? counted(small.length, 'group') : listed(small.map(({ value }) => value));
  return caveat(
    `By ${grouping.name}, ${names} had under ${minGroupSize} decisions, too few to clear. Add a longer period, or ` +
      'review those files one by one.',
  );
}

// Every large file has a few blanks.
const isExcused = ({ unknown: { excuse, value, decisions }, grouping }: Suspect): boolean =>
  excuse !== undefined || (value === BLANK && decisions.n < STRAY_SHARE * sizeOf(grouping.groups));

function suspectsIn(
  groupings: readonly GroupingTally[],
  gauges: readonly Gauge[],
  rules: Rules,
): Record<'unexplained' | 'excused', Suspect[]> {
  const suspects = groupings.flatMap((grouping) => asIfGroups(grouping, gauges, rules));
  const apart = (excused: boolean): Suspect[] =>
    onePerAttribute(
      confirmed(
        suspects.filter((each) => isExcused(each) === excused),
        rules.repeats,
      ),
    );
  return { unexplained: apart(false), excused: apart(true) };
}

const unexplainedSpot = ({ evidence, grouping, unknown }: Suspect): BlindSpot =>
  blocking(`${evidence} ${remedyFor(grouping, unknown.value)}`);

/** In a segment: rows that were read as unknown, and would be flagged were they a group. */
export const suspectUnknownSpots = (
  groupings: readonly GroupingTally[],
  gauges: readonly Gauge[],
  rules: Rules,
): BlindSpot[] => {
  // A few prices that happen to agree would look like a sure gap.
  const sizable = groupings.map((grouping) => ({
    ...grouping,
    unknowns: grouping.unknowns?.filter(
      ({ decisions }) => gauges.length === 0 || decisions.n >= rules.minGroupSize,
    ),
  }));
  return suspectsIn(sizable, gauges, rules).unexplained.map(unexplainedSpot);
};

/** Groups that are unknown, absent or small. */
export function groupSpots(
  groupings: readonly GroupingTally[],
  gauges: readonly Gauge[],
  rules: Rules,
): (BlindSpot | undefined)[] {
  const { unexplained, excused } = suspectsIn(groupings, gauges, rules);
  const isRaceEstimated = groupings.some(({ type }) => type === 'estimate');
  const coverage = groupings.map((grouping) => {
    const spot = coverageSpot(grouping, isRaceEstimated);
    const isSaid = [...unexplained, ...excused].some((each) => each.grouping === grouping);
    return spot?.blocking || !isSaid ? spot : undefined;
  });
  return [
    ...coverage,
    ...unexplained.map(unexplainedSpot),
    ...excused.map((each) => caveat(`${each.evidence} Check who leaves the question unanswered, and why.`)),
    ...groupings.map((grouping) => smallGroupSpot(grouping, rules)),
  ];
}
