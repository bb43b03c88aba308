import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { rateOf } from '../../../stats/proportions.js';
import { counted, percent } from '../../../support/wording.js';
import { listed, quoted } from '../../../tables/columns.js';
import { areFarApart, type Rules } from '../figures/tests.js';
import { mayDoBetter } from '../figures/weigh.js';
import type { Observation } from '../observe.js';
import { mayBeAlike, meansNoDecision, outcomeKey } from '../study/outcome-words.js';
import { isUnknownGroup } from '../study/unknown-groups.js';
import type { Aside, GroupingTally } from '../tally/schema.js';
import { againstTheRest, confirmed, FALSE_ALARM, onePerAttribute, type Suspicion } from './suspicion.js';

const SAY_WHAT_THEY_MEAN =
  'Fill in those rows, or say what they mean: --blank unfavorable for blanks, and --favorable, --unfavorable or ' +
  '--leave-out for other values.';

const total = (asides: readonly Aside[]): number => asides.reduce((sum, { count }) => sum + count, 0);

interface Unevenness extends Suspicion {
  readonly attribute: string;
  readonly group: string;
  /** Such as `66.7% of Black by race, against 0.0% of the others`. */
  readonly shares: string;
}

/** How unevenly these rows fall among the groups. They may be rows that were counted, or rows that were not. */
function unevenness({ name, groups }: GroupingTally, asides: readonly Aside[], rules: Rules): Unevenness[] {
  const names = new Map([...asides, ...groups].map(({ key, value }) => [key, value]));
  const parts = [...names].map(([key, value]) => {
    const own = asides.filter((aside) => aside.key === key);
    const { n = 0, hits = 0 } = groups.find((group) => group.key === key)?.decisions ?? {};
    const trials = n + total(own.filter(({ standing }) => standing !== 'assumed'));
    return { value, hits, successes: total(own), trials };
  });
  const allHits = parts.reduce((sum, { hits }) => sum + hits, 0);
  return againstTheRest(parts).map(({ own, rest, pValue }) => {
    const excess = rateOf(own) - rateOf(rest);
    const wouldBeFlagged = areFarApart(own.hits / own.trials, (allHits - own.hits) / rest.trials, rules);
    return {
      ...{ attribute: name, group: own.value, pValue },
      matters: excess >= MOST_MISSING || (excess > 0 && wouldBeFlagged),
      shares: `${percent(rateOf(own))} of ${own.value} by ${name}, against ${percent(rateOf(rest))} of the others`,
    };
  });
}

const uneven = (
  groupings: readonly GroupingTally[],
  isOne: (aside: Aside) => boolean,
  rules: Rules,
): Unevenness[] =>
  groupings.flatMap((grouping) => unevenness(grouping, grouping.asides?.filter(isOne) ?? [], rules));

function missingSpots(groupings: readonly GroupingTally[], rules: Rules): BlindSpot[] {
  const isMissing = ({ standing }: Aside): boolean => standing === 'missing';
  const lopsided = onePerAttribute(confirmed(uneven(groupings, isMissing, rules), rules.repeats));
  if (lopsided.length > 0) {
    return lopsided.map(({ shares }) =>
      blocking(`No usable outcome was found for ${shares}, which could hide a gap. ${SAY_WHAT_THEY_MEAN}`),
    );
  }
  const { asides = [], groups = [] } = groupings[0] ?? {};
  const missing = total(asides.filter(isMissing));
  // A small segment can lack most of its outcomes by chance.
  if (missing === 0 || rules.repeats !== undefined) return [];
  const share = missing / groups.reduce((sum, { decisions }) => sum + decisions.n, missing);
  const text = `No usable outcome was found in ${counted(missing, 'row')} (${percent(share)}). ${SAY_WHAT_THEY_MEAN}`;
  return [share > 0.5 ? blocking(text) : caveat(text)];
}

/** A group with no denial at all, where chance would have given it some, may have had them filtered out. */
function absentDenialSpots(groupings: readonly GroupingTally[], { repeats = 1 }: Rules): BlindSpot[] {
  const chances = groupings.flatMap(({ name, groups }) => {
    const size = groups.reduce((sum, { decisions }) => sum + decisions.n, 0);
    const denials = groups.reduce((sum, { decisions }) => sum + decisions.n - decisions.hits, 0);
    return groups
      .filter(({ value }) => !isUnknownGroup(value) && !mayDoBetter(value))
      .map((group) => ({ name, group, ofNone: (1 - group.decisions.n / size) ** denials }));
  });
  let spent = 0;
  for (const { name, group, ofNone } of chances.sort((a, b) => a.ofNone - b.ofNone)) {
    spent += ofNone;
    if (spent * repeats > FALSE_ALARM) break;
    if (group.decisions.hits < group.decisions.n) continue;
    return [
      blocking(
        `By ${name}, none of ${counted(group.decisions.n, 'decision')} for ${group.value} was unfavorable, unlike ` +
          "the others'. Check that the file holds that group's denials.",
      ),
    ];
  }
  return [];
}

const undecidedSpots = (groupings: readonly GroupingTally[], rules: Rules): BlindSpot[] =>
  onePerAttribute(
    confirmed(uneven(groupings, ({ standing }) => standing === 'undecided', rules)).filter(
      ({ group }) => !isUnknownGroup(group),
    ),
  ).map(({ shares }) =>
    caveat(
      `Cases with no decision, such as withdrawals, were left out for ${shares}. Check that the group was not ` +
        'discouraged, and that none of these was a denial.',
    ),
  );

/** Values that took a side by default. With one such value and no other on its side, there is nothing to doubt. */
function assumedSpots(
  { outcome }: Observation,
  groupings: readonly GroupingTally[],
  rules: Rules,
): BlindSpot[] {
  const { favorable, unfavorable, assumed = [] } = outcome;
  const isGood = assumed.some((value) => favorable.includes(value));
  const [side, own, opposite] = isGood
    ? (['favorable', favorable, unfavorable] as const)
    : (['unfavorable', unfavorable, favorable] as const);
  const keysOf = (values: readonly string[]): string[] => [...new Set(values.map(outcomeKey))];
  const remedy = 'Say what each value means, with --favorable, --unfavorable and --leave-out.';
  const lopsided = confirmed(
    (keysOf(own).length > 1 ? keysOf(assumed) : []).flatMap((value) =>
      uneven(groupings, ({ standing, cause }) => standing === 'assumed' && cause === value, rules).map(
        (each) => ({ ...each, value }),
      ),
    ),
    rules.repeats,
  );
  const undecided = assumed.filter(meansNoDecision);
  const alike = assumed.filter((value) => opposite.some((other) => mayBeAlike(value, other)));
  const spots = [
    undecided.length > 0 &&
      caveat(
        `${listed(undecided)} counted as ${side}, but may mean that no decision was made. If so, use --leave-out.`,
      ),
    alike.length > 0 &&
      caveat(`${listed(alike)} counted as ${side}, but may mean ${listed(opposite)}. ${remedy}`),
    ...lopsided
      .slice(0, 1)
      .map(({ value, shares }) =>
        blocking(`${quoted(value)} was assumed to be ${side}, and is the outcome for ${shares}. ${remedy}`),
      ),
  ];
  return spots.filter((spot) => spot !== false);
}

/** Rows whose outcome is missing, was left out, or was given a meaning that nobody stated. */
export const outcomeSpots = (
  observation: Observation,
  groupings: readonly GroupingTally[],
  rules: Rules,
): BlindSpot[] => [
  ...missingSpots(groupings, rules),
  ...assumedSpots(observation, groupings, rules),
  ...absentDenialSpots(groupings, rules),
  ...undecidedSpots(groupings, rules),
];
