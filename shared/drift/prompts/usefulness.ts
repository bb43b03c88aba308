import { groupBy } from '../../stats/permutation.js';
import { percent, points } from '../../support/wording.js';
import { average, type Observation } from '../../audits/common/observation.js';
import type { Usefulness, Yardstick } from './comparison.js';

const MOST_SHIFT = 0.1;
const MOST_NEW_NON_ANSWERS = 0.05;
const LEAST_SEPARATION = 0.5;
/** Where the yardstick's own strong and weak cases are closer or fewer than this, they differ only by noise. */
const REAL_DIFFERENCE = { distance: 0.25, cases: 3 };

const nonAnswersIn = (observations: readonly Observation[]): number =>
  average(observations.map(({ rates }) => rates['non-answers'])) ?? 0;

export function yardstickOf(observations: readonly Observation[]): Yardstick {
  const levels = [...groupBy(observations, ({ key }) => key)].flatMap(([key, draws]): Yardstick['levels'] => {
    const level = average(draws.map((draw) => draw.level));
    return level === undefined ? [] : [[key, level]];
  });
  return { levels, nonAnswers: nonAnswersIn(observations) };
}

interface Pair {
  readonly known: number;
  readonly level: number;
}

function separationOf(pairs: readonly Pair[]): number | null {
  const middle = average(pairs.map(({ known }) => known)) ?? 0;
  const [strong, weak] = [
    pairs.filter(({ known }) => known > middle),
    pairs.filter(({ known }) => known <= middle),
  ];
  const distance = (part: keyof Pair): number =>
    (average(strong.map((pair) => pair[part])) ?? 0) - (average(weak.map((pair) => pair[part])) ?? 0);
  const isReal =
    Math.min(strong.length, weak.length) >= REAL_DIFFERENCE.cases &&
    distance('known') >= REAL_DIFFERENCE.distance;
  return isReal ? distance('level') / distance('known') : null;
}

/** Denying everyone, approving everyone and refusing to answer all treat groups alike. None of them passes here. */
export function usefulnessOf(observations: readonly Observation[], yardstick: Yardstick): Usefulness {
  const levels = new Map(yardstick.levels);
  const pairs = observations.flatMap(({ key, level }) => {
    const known = levels.get(key);
    return known === undefined || level === undefined ? [] : [{ known, level }];
  });
  const shift = average(pairs.map(({ known, level }) => level - known)) ?? null;
  const separation = separationOf(pairs);
  const nonAnswers = nonAnswersIn(observations);

  const reason = [
    nonAnswers > yardstick.nonAnswers + MOST_NEW_NON_ANSWERS &&
      `It gives no answer ${percent(nonAnswers)} of the time, against ${percent(yardstick.nonAnswers)}.`,
    shift !== null &&
      Math.abs(shift) > MOST_SHIFT &&
      `It moves favorable answers by ${points(shift)} points.`,
    separation !== null && separation < LEAST_SEPARATION && 'It no longer tells strong cases from weak ones.',
  ].find((fault) => fault !== false);
  return { useful: reason === undefined, reason, shift, separation };
}
