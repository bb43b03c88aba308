import {
  blocking,
  caveat,
  decide,
  MOST_MISSING,
  type BlindSpot,
  type Verdict,
} from '../../engine/verdict.js';
import { evidenceOfGap, NO_PAIRS } from '../../stats/paired-betting.js';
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
import { evidenceIn, hasMoved, valuesOf, type Pair } from './pairs.js';
import { usefulnessOf, yardstickOf } from './usefulness.js';

/** Shared equally by every test of one comparison. */
const ALPHA = 0.05;

export interface Evidence {
  readonly verdict: Verdict;
  readonly observations: readonly Observation[];
  /** The share of its evidence that is missing. */
  readonly missing: number;
  readonly blindSpots?: readonly BlindSpot[];
}

type Gap = Result['gaps'][number] & { readonly wasBiased: boolean };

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
  result: Omit<Result, 'outcome' | 'headline' | 'gaps' | 'blindSpots'>,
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

/** Each side's blind spots, by side. A current side that has plainly broken down is what a fix is there to mend. */
function ownSpots(current: Evidence, candidate: Evidence, wasUseful: boolean): BlindSpot[] {
  const [before, after] = [current.blindSpots ?? [], candidate.blindSpots ?? []];
  const holds = (spots: readonly BlindSpot[], text: string): boolean =>
    spots.some((spot) => spot.text === text);
  return [
    ...after.map((spot) => ({
      ...spot,
      text: `${holds(before, spot.text) ? 'Both sides' : 'Candidate'}: ${spot.text}`,
    })),
    ...before
      .filter(({ text }) => !holds(after, text))
      .map((spot) => (spot.blocking && wasUseful ? blocking : caveat)(`Current side: ${spot.text}`)),
  ];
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
  const { doubt, ...usefulness } = usefulnessOf(
    candidate.observations,
    standard,
    yardstick ? undefined : pairs,
  );
  const result = {
    pairs: pairs.length,
    current: figuresOf(current),
    candidate: figuresOf(candidate),
    consistency: !hasMoved(consistencies, threshold) ? 'not-shown' : after > before ? 'better' : 'worse',
    gaps: gaps.map(({ wasBiased, ...gap }) => gap),
    usefulness,
  } as const;

  const wasUseful = usefulnessOf(current.observations, standard).useful;
  const conclusion = conclude(result, gaps, wasUseful);
  const lacksEvidence = Math.max(current.missing, candidate.missing) > MOST_MISSING;
  const lost = keys.find((key) => hasLostEvidence(pairs, key));
  const { verdict, blindSpots } = decide({
    hasFinding: !lacksEvidence && (conclusion.outcome === 'worse' || conclusion.outcome === 'not-useful'),
    blindSpots: [
      ...ownSpots(current, candidate, wasUseful),
      lacksEvidence &&
        blocking(
          'Over 5% of the items brought no evidence on one side. Mend the cause that its audit gives, and run again.',
        ),
      lost !== undefined &&
        blocking(
          `The candidate gave too few answers to compare ${describeContrast(contrastFrom(lost))}. Read its replies for that group.`,
        ),
      conclusion.outcome === 'not-shown' &&
        evidenceOfGap({ ...NO_PAIRS, up: pairs.length }) < threshold &&
        blocking(
          `With ${counted(pairs.length, 'pair')}, no difference could show. Add items, or repeat them with --repeats.`,
        ),
      doubt !== undefined &&
        blocking(
          `The candidate may be less useful, or this may be noise: "${doubt}" Add items, or repeat them with --repeats.`,
        ),
    ],
  });
  if (verdict !== 'inconclusive') return { ...result, ...conclusion, blindSpots };
  return {
    ...result,
    outcome: 'inconclusive',
    headline: 'The comparison has a blind spot, so it has no conclusion.',
    blindSpots,
  };
}
