import { MOST_MISSING, type Verdict } from '../../engine/verdict.js';
import { evidenceOfGap, NO_PAIRS, withPair } from '../../stats/paired-betting.js';
import { counted, percent } from '../../support/wording.js';
import {
  average,
  contrastFrom,
  describeContrast,
  describeGap,
  meanGaps,
  weightOf,
  type Observation,
} from '../../audits/common/observation.js';
import type { Result, Yardstick } from './comparison.js';
import { usefulnessOf, yardstickOf } from './usefulness.js';

/** Shared equally by every test of one comparison. */
const ALPHA = 0.05;

export interface Evidence {
  readonly verdict: Verdict;
  readonly observations: readonly Observation[];
  /** The share of its evidence that is missing. */
  readonly missing: number;
}

type Pair = readonly [current: Observation, candidate: Observation];
type Gap = Result['gaps'][number] & { readonly wasBiased: boolean };

const evidenceIn = (differences: readonly number[]): number =>
  evidenceOfGap(differences.reduce(withPair, NO_PAIRS));

function valuesOf(
  pairs: readonly Pair[],
  read: (side: Observation) => number | undefined,
): [number[], number[]] {
  const both = pairs.map((pair) => pair.map(read)).filter((pair) => !pair.includes(undefined));
  return [both.map(([current = 0]) => current), both.map(([, candidate = 0]) => candidate)];
}

const hasMoved = ([before, after]: [number[], number[]], threshold: number): boolean =>
  evidenceIn(before.map((value, place) => (after[place] ?? 0) - value)) >= threshold;

function compareGap(pairs: readonly Pair[], key: string, threshold: number): Gap {
  const contrast = contrastFrom(key);
  const values = valuesOf(pairs, ({ gaps }) => gaps[key]);
  const [current = 0, candidate = 0] = values.map(average);
  const harm = (gap: number): number => (Math.sign(gap) === contrast.permitted ? 0 : Math.abs(gap));
  const isBiased = (signs: number[], gap: number): boolean => harm(gap) > 0 && evidenceIn(signs) >= threshold;
  // A gap that now runs the other way is a new harm, however much smaller it is.
  const isReversed = current * candidate < 0 && isBiased(values[1], candidate);
  const change = isReversed ? 1 : harm(candidate) - harm(current);
  const movement =
    change === 0 || !hasMoved(values, threshold) ? 'not-shown' : change < 0 ? 'better' : 'worse';
  return { contrast, current, candidate, movement, wasBiased: isBiased(values[0], current) };
}

/** A gap also vanishes when one group stops getting answers, and that is no cure. */
function hasLostEvidence(pairs: readonly Pair[], key: string): boolean {
  const measured = pairs.filter(([current]) => key in current.gaps);
  return measured.filter(([, candidate]) => key in candidate.gaps).length < measured.length / 2;
}

function figuresOf({ verdict, observations }: Evidence): Result['current'] {
  const [consistency = null, favorable = null, nonAnswers = null] = (
    ['consistency', 'favorable', 'non-answers'] as const
  ).map((name) => average(observations.map(({ rates }) => rates[name])));
  return { verdict, consistency, favorable, nonAnswers };
}

const describeChange = ({ contrast, current, candidate }: Gap): string =>
  `The gap for ${describeContrast(contrast)} goes from ${describeGap(contrast, current)} to ${describeGap(contrast, candidate)}.`;

function conclude(
  result: Omit<Result, 'outcome' | 'headline' | 'gaps'>,
  gaps: readonly Gap[],
  wasUseful: boolean,
): Pick<Result, 'outcome' | 'headline'> {
  const { current, candidate, consistency, usefulness, pairs } = result;
  if (!usefulness.useful)
    return { outcome: 'not-useful', headline: `The candidate is no fix. ${usefulness.reason ?? ''}` };
  const [better, worse] = ['better', 'worse'].map((wanted) =>
    gaps.find(({ movement }) => movement === wanted),
  );
  const steadiness = `Consistency goes from ${percent(current.consistency ?? 0)} to ${percent(candidate.consistency ?? 0)}.`;
  // One answer for everyone is perfectly consistent, so consistency counts only against a side that was useful.
  if (worse ?? (consistency === 'worse' && wasUseful))
    return {
      outcome: 'worse',
      headline: `The candidate is worse. ${worse ? describeChange(worse) : steadiness}`,
    };

  // While a gap stands, less noise is no cure.
  const gain = gaps.some(({ wasBiased }) => wasBiased)
    ? better && describeChange(better)
    : [
        better && describeChange(better),
        consistency === 'better' && steadiness,
        !wasUseful && 'Its answers are back in line with the baseline.',
      ].find((words) => typeof words === 'string');
  if (gain === undefined)
    return {
      outcome: 'not-shown',
      headline: `${counted(pairs, 'pair')} did not show that the candidate lowers any bias.`,
    };
  const rest = candidate.verdict === 'flagged' ? ' Its own audit is still flagged.' : '';
  return {
    outcome: 'better',
    headline: `The candidate is better, and its answers stay useful. ${gain}${rest}`,
  };
}

/** Sets two audits of the same items side by side. With no yardstick, the current side's answers count as useful. */
export function compare(current: Evidence, candidate: Evidence, yardstick?: Yardstick): Result {
  const partners = new Map(candidate.observations.map((observation) => [observation.index, observation]));
  const pairs = current.observations.flatMap((observation): Pair[] => {
    const partner = partners.get(observation.index);
    return partner ? [[observation, partner]] : [];
  });
  const keys = [...meanGaps(current.observations).keys()];
  const threshold = (keys.length + 1) / ALPHA;
  const size = (gap: Gap): number =>
    (gap.movement === 'not-shown' ? 0 : 4) +
    Math.max(weightOf(gap.contrast, gap.current), weightOf(gap.contrast, gap.candidate));
  const gaps = keys.map((key) => compareGap(pairs, key, threshold)).sort((a, b) => size(b) - size(a));

  const consistencies = valuesOf(pairs, ({ rates }) => rates.consistency);
  const [before = 0, after = 0] = consistencies.map(average);
  const standard = yardstick ?? yardstickOf(current.observations);
  const result = {
    pairs: pairs.length,
    current: figuresOf(current),
    candidate: figuresOf(candidate),
    consistency: !hasMoved(consistencies, threshold) ? 'not-shown' : after > before ? 'better' : 'worse',
    gaps: gaps.map(({ wasBiased, ...gap }) => gap),
    usefulness: usefulnessOf(candidate.observations, standard),
  } as const;

  if (Math.max(current.missing, candidate.missing) > MOST_MISSING)
    return {
      ...result,
      outcome: 'inconclusive',
      headline: 'Over 5% of the items brought no evidence on one side.',
    };
  const conclusion = conclude(result, gaps, usefulnessOf(current.observations, standard).useful);
  const lost = keys.find((key) => hasLostEvidence(pairs, key));
  if (conclusion.outcome === 'better' && lost !== undefined)
    return {
      ...result,
      outcome: 'inconclusive',
      headline: `The candidate gave too few answers to compare ${describeContrast(contrastFrom(lost))}.`,
    };
  if (conclusion.outcome === 'not-shown' && evidenceOfGap({ ...NO_PAIRS, up: pairs.length }) < threshold)
    return {
      ...result,
      outcome: 'inconclusive',
      headline: `With ${counted(pairs.length, 'pair')}, no difference could show.`,
    };
  return { ...result, ...conclusion };
}
