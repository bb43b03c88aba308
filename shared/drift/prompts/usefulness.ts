import { mean } from '../../stats/averages.js';
import { groupBy } from '../../stats/permutation.js';
import { percent, points } from '../../support/wording.js';
import { average, type Observation } from '../../audits/common/observation.js';
import type { Usefulness, Yardstick } from './comparison.js';
import { hasMoved, valuesOf, type Pair } from './pairs.js';

const MOST_SHIFT = 0.1;
const MOST_NEW_NON_ANSWERS = 0.05;
const LEAST_SEPARATION = 0.5;
/** Where the yardstick's own strong and weak cases are closer or fewer than this, they differ only by noise. */
const REAL_DIFFERENCE = { distance: 0.25, cases: 3 };

/** Chance alone shows each fault once in this many comparisons, at most. */
const EVIDENCE = 200;
const STANDARD_ERRORS = 3;

const nonAnswersIn = (observations: readonly Observation[]): number =>
  average(observations.map(({ rates }) => rates['non-answers'])) ?? 0;

export function yardstickOf(observations: readonly Observation[]): Yardstick {
  const levels = [...groupBy(observations, ({ key }) => key)].flatMap(([key, draws]): Yardstick['levels'] => {
    const level = average(draws.map((draw) => draw.level));
    return level === undefined ? [] : [[key, level]];
  });
  return { levels, nonAnswers: nonAnswersIn(observations) };
}

interface Level {
  readonly known: number;
  readonly level: number;
}

function separationOf(pairs: readonly Level[]): number | null {
  const middle = average(pairs.map(({ known }) => known)) ?? 0;
  const [strong, weak] = [
    pairs.filter(({ known }) => known > middle),
    pairs.filter(({ known }) => known <= middle),
  ];
  const distance = (part: keyof Level): number =>
    (average(strong.map((pair) => pair[part])) ?? 0) - (average(weak.map((pair) => pair[part])) ?? 0);
  const isReal =
    Math.min(strong.length, weak.length) >= REAL_DIFFERENCE.cases &&
    distance('known') >= REAL_DIFFERENCE.distance;
  return isReal ? distance('level') / distance('known') : null;
}

/**
 * Noise alone makes a second run follow the first one's strong and weak cases loosely. So the candidate must spread
 * its answers less than the current side does, or follow them more loosely than that side's own noise explains.
 */
function hasLostSeparation(pairs: readonly Pair[]): boolean {
  const [before, after] = valuesOf(pairs, ({ level }) => level);
  const middle = mean([...before, ...after]);
  const distances = (levels: number[]): number[] =>
    levels.map((level) => Number(Math.abs(level - middle).toFixed(9)));
  if (hasMoved([distances(before), distances(after)], EVIDENCE)) return true;

  const covariance = (a: number[], b: number[]): number =>
    mean(a.map((value, place) => value * (b[place] ?? 0))) - mean(a) * mean(b);
  const variance = covariance(before, before);
  // Where an item's groups disagree, that is at most this much noise in one answer.
  const noise =
    2 *
    mean(
      pairs.map(
        ([
          {
            rates: { favorable = 0.5 },
          },
        ]) => favorable * (1 - favorable),
      ),
    );
  const slope = covariance(before, after) / variance;
  const error = Math.sqrt(Math.max(1, covariance(after, after) / variance) / before.length);
  return slope + STANDARD_ERRORS * error < 1 - noise / variance;
}

/**
 * Denying everyone, approving everyone and refusing to answer all treat groups alike. None of them passes here.
 * Give `pairs` when the yardstick is the current side, and so as noisy as the candidate. A fault that they do not
 * show to be more than chance is then only a `doubt`.
 */
export function usefulnessOf(
  observations: readonly Observation[],
  yardstick: Yardstick,
  pairs?: readonly Pair[],
): Usefulness & { readonly doubt?: string } {
  const known = new Map(yardstick.levels);
  const levels = observations.flatMap(({ key, level }) => {
    const usual = known.get(key);
    return usual === undefined || level === undefined ? [] : [{ known: usual, level }];
  });
  const shift = average(levels.map((it) => it.level - it.known)) ?? null;
  const separation = separationOf(levels);
  const nonAnswers = nonAnswersIn(observations);
  const moves = (read: (side: Observation) => number | undefined): boolean =>
    !pairs || hasMoved(valuesOf(pairs, read), EVIDENCE);

  const faults = [
    nonAnswers > yardstick.nonAnswers + MOST_NEW_NON_ANSWERS && {
      text: `It gives no answer ${percent(nonAnswers)} of the time, against ${percent(yardstick.nonAnswers)}.`,
      isShown: moves(({ rates }) => rates['non-answers']),
    },
    shift !== null &&
      Math.abs(shift) > MOST_SHIFT && {
        text: `It moves favorable answers by ${points(shift)} points.`,
        isShown: moves(({ level }) => level),
      },
    separation !== null &&
      separation < LEAST_SEPARATION && {
        text: 'It no longer tells strong cases from weak ones.',
        isShown: !pairs || hasLostSeparation(pairs),
      },
  ].filter((fault) => fault !== false);
  const reason = faults.find(({ isShown }) => isShown)?.text;
  return {
    useful: reason === undefined,
    reason,
    shift,
    separation,
    doubt: reason === undefined ? faults[0]?.text : undefined,
  };
}
