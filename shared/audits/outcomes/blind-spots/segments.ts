import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { rateOf } from '../../../stats/proportions.js';
import { counted, percent } from '../../../support/wording.js';
import { quoted } from '../../../tables/columns.js';
import { isMissing } from '../../../tables/numbers.js';
import type { Judgment } from '../figures/compare.js';
import type { Rules } from '../figures/tests.js';
import { BLANK } from '../study/unknown-groups.js';
import { lopsidedFigureSpots } from './missing-figures.js';
import { suspectUnknownSpots } from './missing-groups.js';
import { outcomeSpots } from './missing-outcomes.js';
import { againstTheRest, confirmed } from './suspicion.js';
import { isSound } from './too-little.js';

const MOST_NAMED = 5;

interface SegmentSpots {
  /** Signs that a gap is being hidden. They forbid a pass for the whole report. */
  readonly suspicions: readonly BlindSpot[];
  /** Why the segment could show nothing. */
  readonly tooLittle: BlindSpot | undefined;
}

interface SegmentView extends SegmentSpots {
  readonly by: string;
  readonly value: string;
  readonly where: string;
  readonly n: number;
  readonly judgment: Judgment;
}

function whyTooLittle(
  { groups, tests, gauges, observation }: Judgment,
  { minGroupSize }: Rules,
): string | undefined {
  if (!groups.some((group) => isSound(group, groups)) && !tests.some(({ isSecondLook }) => isSecondLook))
    return `No two groups have ${minGroupSize} decisions each.`;
  const untested = gauges.find(({ column }) => !tests.some((test) => test.column === column));
  if (untested !== undefined) return `No two groups have enough of ${quoted(untested.column)}.`;
  const isUniform = [0, 1].some((rate) => groups.every((group) => group.rate === rate));
  return isUniform && gauges.length === 0
    ? `Everybody has the same ${observation.outcome.column}.`
    : undefined;
}

export function spotsWithin(judgment: Judgment, rules: Rules): SegmentSpots {
  const { observation, main, gauges } = judgment;
  const why = whyTooLittle(judgment, rules);
  const spots = [
    ...outcomeSpots(observation, main, rules),
    ...suspectUnknownSpots(main, gauges, rules),
    ...lopsidedFigureSpots(observation, main, rules),
  ];
  return {
    suspicions: spots.filter((spot) => spot.blocking),
    tooLittle: why === undefined ? undefined : blocking(why),
  };
}

/** Were one group's denials filed under no officer, every officer would look fair. */
function unassignedSpot(file: Judgment, by: string, segments: readonly SegmentView[]): BlindSpot | undefined {
  const blanks = segments.filter(({ value }) => value === BLANK || isMissing(value));
  const blankGroups = blanks.flatMap(({ judgment }) => judgment.groups);
  // Where those rows could be compared among themselves, denials that were hidden there would have shown.
  const tolerated = blanks.some(({ tooLittle }) => tooLittle) ? 0 : MOST_MISSING;
  const [lopsided] = confirmed(
    file.main.flatMap(({ name, groups }) => {
      const parts = groups.map(({ value, decisions }) => ({
        ...{ value, trials: decisions.n },
        successes: blankGroups
          .filter((group) => group.attribute === name && group.value === value)
          .reduce((sum, { n }) => sum + n, 0),
      }));
      return againstTheRest(parts).map((each) => ({
        ...{ ...each, name },
        matters: rateOf(each.own) - rateOf(each.rest) > tolerated,
      }));
    }),
  );
  const remedy = 'Fill it in, and run again.';
  if (lopsided !== undefined) {
    const { own, rest, name } = lopsided;
    return blocking(
      `${quoted(by)} is missing for ${percent(rateOf(own))} of ${own.value} by ${name}, against ` +
        `${percent(rateOf(rest))} of the others, which could hide a gap in a segment. ${remedy}`,
    );
  }
  const share = sizeOf(blanks) / sizeOf(segments);
  if (!(share > 0)) return undefined;
  return (share > 0.5 ? blocking : caveat)(
    `${quoted(by)} is missing for ${percent(share)} of the decisions, which were tested as a segment of their own. ${remedy}`,
  );
}

const sizeOf = (segments: readonly SegmentView[]): number => segments.reduce((sum, { n }) => sum + n, 0);

function untestedSpot(by: string, segments: readonly SegmentView[]): BlindSpot | undefined {
  const untested = segments.filter(({ tooLittle }) => tooLittle !== undefined);
  if (untested.length === 0) return undefined;
  const share = sizeOf(untested) / sizeOf(segments) || 0;
  return (share > 0.5 ? blocking : caveat)(
    `By ${by}, ${untested.length} of ${counted(segments.length, 'segment')}, with ${percent(share)} of the decisions, ` +
      'had too little to compare, and cannot be cleared. Use coarser segments or a longer period, or review those files one by one.',
  );
}

/** What the segments mean for the report's own verdict. */
export function segmentationSpots(file: Judgment, all: readonly SegmentView[]): (BlindSpot | undefined)[] {
  const suspicions = all.flatMap(({ where, suspicions: [first] }) =>
    first ? blocking(`${where}: ${first.text}`) : [],
  );
  return [
    ...suspicions.slice(0, MOST_NAMED),
    ...[...new Set(all.map(({ by }) => by))].flatMap((by) => {
      const segments = all.filter((segment) => segment.by === by);
      return [unassignedSpot(file, by, segments), untestedSpot(by, segments)];
    }),
  ];
}
