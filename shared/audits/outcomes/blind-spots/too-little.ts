import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { fisherExact } from '../../../stats/fisher.js';
import { counted, percent } from '../../../support/wording.js';
import type { Group } from '../analysis.js';
import { referenceOf } from '../figures/attributes.js';
import type { Rules, Test } from '../figures/tests.js';
import { ALPHA } from '../figures/weigh.js';
import type { Observation } from '../observe.js';
import { isUnknownGroup } from '../study/unknown-groups.js';
import type { GroupingTally } from '../tally/schema.js';
import { proportionOf } from '../tally/sums.js';

const CHECK_THE_OUTCOME = 'Check --outcome, --favorable and --unfavorable against the values in the file.';
const MEND_THE_ROWS = 'Mend the lines that the report lists, and run again.';
const ADD_DECISIONS = 'Add a longer period, or review the files one by one.';

/** Rows that a filter left out must not make the faulty ones look few. */
const rowsInScope = ({ read, outside = 0 }: Observation['rows']): number => read - outside;

/** A sizable group, set against a sizable reference. */
export const isSound = (group: Group, groups: readonly Group[]): boolean =>
  group.verdict !== null &&
  !group.tooSmall &&
  groups.some(
    ({ attribute, value, tooSmall }) =>
      attribute === group.attribute && value === group.reference && !tooSmall,
  );

/** The first reason why the file as a whole can show nothing. These are all that procedure 1 has. */
export function nothingToCompare(
  { rows, input }: Observation,
  groups: readonly Group[],
  tests: readonly Test[],
  { minGroupSize }: Rules,
): BlindSpot | undefined {
  if (rows.used === 0) return blocking(`No row holds a decision that can be used. ${CHECK_THE_OUTCOME}`);
  if (input.basis === 'cutoff' && groups.every(({ favorable }) => favorable === 0))
    return blocking('No score reaches the cutoff, so there are no rates to compare. Check --cutoff.');
  if (groups.every(({ favorable }) => favorable === 0))
    return blocking(
      `Nobody got a favorable decision, so there are no rates to compare. ${CHECK_THE_OUTCOME}`,
    );
  if (groups.every(({ verdict }) => verdict === null))
    return blocking('There is only one known group, so there is nothing to compare. Check --group.');
  if (!groups.some((group) => isSound(group, groups)) && !tests.some(({ isSecondLook }) => isSecondLook))
    return blocking(
      `No two groups have ${minGroupSize} decisions each, which is too few to tell. ${ADD_DECISIONS}`,
    );
  const faultyShare = rows.faulty / rowsInScope(rows);
  return faultyShare > MOST_MISSING
    ? blocking(`${percent(faultyShare)} of the rows could not be read. ${MEND_THE_ROWS}`)
    : undefined;
}

/** Whether all of one group against none of another would be significant. Weights can make large groups tell little. */
function couldBeSignificant(grouping: GroupingTally, testCount: number): boolean {
  const reference = referenceOf(grouping);
  if (reference === undefined) return false;
  const { trials } = proportionOf(reference.decisions);
  return grouping.groups.some(
    (group) =>
      group !== reference &&
      !isUnknownGroup(group.value) &&
      testCount *
        fisherExact({ ...proportionOf(group.decisions), successes: 0 }, { trials, successes: trials }) <=
        ALPHA,
  );
}

function everybodyApproved({ input, outcome }: Observation, groups: readonly Group[]): BlindSpot | undefined {
  const compared = groups.filter(({ value }) => !isUnknownGroup(value));
  if (compared.length === 0 || compared.some(({ rate }) => rate < 1)) return undefined;
  if (input.basis === 'originations')
    return caveat(
      'Every row was read as a loan that was made, so prices alone were compared. To compare decisions too, name their column with --outcome.',
    );
  if (input.basis === 'cutoff')
    return blocking(
      `Every ${outcome.column} is ${outcome.favorable.join(', ')}, so there are no rates to compare. Check --cutoff.`,
    );
  // A file of originations has no denials, and is there for its prices.
  const spot = input.basis === 'steering' || (input.price ?? input.score) === undefined ? blocking : caveat;
  return spot(
    `Everybody got a favorable decision (${outcome.favorable.join(', ')}), so there are no rates to compare. Use a file ` +
      'that holds the denials too. If they are blank, say --blank unfavorable; if they have another code, name it ' +
      'with --unfavorable.',
  );
}

export function tooLittleSpots(
  observation: Observation,
  groups: readonly Group[],
  tests: readonly Test[],
): (BlindSpot | false | undefined)[] {
  const { rows, groupings } = observation;
  return [
    everybodyApproved(observation, groups),
    tests.length > 0 &&
      !groupings.some((grouping) => couldBeSignificant(grouping, tests.length)) &&
      blocking(`The groups are so small that no result could have been significant. ${ADD_DECISIONS}`),
    rows.faulty > 0 &&
      rows.faulty <= MOST_MISSING * rowsInScope(rows) &&
      caveat(`${counted(rows.faulty, 'row')} could not be read. ${MEND_THE_ROWS}`),
  ];
}
