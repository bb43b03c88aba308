import { decide, type Conclusion, type Grounds } from '../../engine/verdict.js';
import { counted, listed } from '../../support/wording.js';
import { maxGapSpot } from '../common/max-gap.js';
import type { Group } from './analysis.js';
import { figureSpots } from './blind-spots/missing-figures.js';
import { groupSpots } from './blind-spots/missing-groups.js';
import { outcomeSpots } from './blind-spots/missing-outcomes.js';
import { isSound, nothingToCompare, tooLittleSpots } from './blind-spots/too-little.js';
import type { Observation } from './observe.js';
import type { Judgment } from './figures/compare.js';
import type { FocalReview } from './focal-points/review.js';
import { largestOpenGaps, rateGaps, type Figures } from './figures/open-gaps.js';
import type { Rules } from './figures/tests.js';

interface Evidence extends Omit<Figures, keyof Judgment>, Judgment {
  readonly focalPoints: readonly FocalReview[];
  readonly maxGap: number | undefined;
}

/** The attributes that have no sizable group to set against a sizable reference. */
function uncompared(groups: readonly Group[]): string[] {
  const names = [...new Set(groups.map(({ attribute }) => attribute))];
  return names.filter((name) => !groups.some((group) => group.attribute === name && isSound(group, groups)));
}

/** Causes come before their effects, since the first makes the headline. */
function blindSpotsOf(evidence: Evidence, rules: Rules): Grounds['blindSpots'] {
  const { observation, groups, main, gauges, tests, focalPoints, maxGap } = evidence;
  const overall = nothingToCompare(observation, groups, tests, rules);
  if (rules.isProcedure1 || observation.rows.used === 0) return [overall];
  const size = (main[0]?.groups ?? []).reduce((sum, { decisions }) => sum + decisions.n, 0);
  const causes = [...outcomeSpots(observation, main, rules), ...groupSpots(main, gauges, rules)];
  // A lender's missing peers explain more than its few decisions do, and small segments less.
  const focalSpots = focalPoints.flatMap(({ blindSpots }) => blindSpots);
  const gaps =
    observation.input.basis === 'originations'
      ? []
      : [...rateGaps(evidence), ...focalPoints.flatMap((each) => each.gaps)];
  const isExplained = tests.length === 0 && causes.some((spot) => spot?.blocking);
  return [
    ...(observation.columnSpots ?? []),
    ...(observation.market ? focalSpots : []),
    ...causes,
    !isExplained && overall,
    ...tooLittleSpots(observation, groups, tests),
    ...figureSpots(observation, main, tests, rules),
    ...(observation.market ? [] : focalSpots),
    maxGapSpot(maxGap, gaps, { size: Math.round(size), unit: 'decision' }),
  ];
}

const firstSentence = (text: string): string => text.split(/(?<=\.) (?=[A-Z])/)[0] ?? text;

export function conclude(evidence: Evidence, rules: Rules): Conclusion & { headline: string } {
  const { observation, groups, findings, smallerGaps } = evidence;
  const { count: countColumn, basis } = observation.input;
  const unit = basis === 'originations' ? 'loan' : 'decision';
  const decisions = counted(observation.rows.used, countColumn === undefined ? unit : 'row');
  const summaries = evidence.focalPoints.map(({ summary }) => summary);
  const [first] = findings;
  const conclusion = decide({ hasFinding: first !== undefined, blindSpots: blindSpotsOf(evidence, rules) });
  if (first !== undefined) {
    const count = counted(findings.length, 'disparity', 'disparities');
    return {
      ...conclusion,
      headline: [`${count} flagged in ${decisions}.`, first.statement, ...summaries].join(' '),
    };
  }
  const [doubt] = conclusion.blindSpots;
  if (doubt?.blocking) return { ...conclusion, headline: firstSentence(doubt.text) };
  const open = groups.filter(({ verdict }) => verdict === 'inconclusive').length;
  const sentences = [
    `No disparity in ${decisions} was both significant and past its threshold.`,
    ...(rules.isProcedure1 ? [] : largestOpenGaps(evidence, basis !== 'originations')),
    ...summaries,
    smallerGaps.length > 0 &&
      `${counted(smallerGaps.length, 'smaller gap was', 'smaller gaps were')} significant.`,
    open > 0 && `${counted(open, 'group')} had too few decisions to tell.`,
  ];
  return { ...conclusion, headline: sentences.filter(Boolean).join(' ') };
}

export function limitsOf(
  { input, groupings, alternatives, segments, market }: Observation,
  groups: readonly Group[],
  { isProcedure1 }: Rules,
): string[] {
  const without = uncompared(groups);
  const limits = [
    'This tests impact, not treatment. A disparity does not show its cause or a breach of law, and its absence does not show that like applicants were treated alike.',
    'The four-fifths rule is a screening convention. A smaller gap can matter, and a gap inside an interval has not been ruled out.',
    without.length > 0 && `There were no two groups large enough to compare by ${listed(without)}.`,
    input.format.startsWith('hmda') &&
      input.format !== 'hmda-submission' &&
      'Public HMDA data has no credit score, so even an adjusted gap leaves out a main factor in underwriting.',
    groupings.some(({ type }) => type === 'estimate') &&
      'Estimated race comes from surnames and ZIP areas. It holds only in aggregate, can overstate or understate a gap, and must never bear on a decision about a person.',
    segments !== undefined &&
      'A segment is smaller than the file, so only a larger gap can show in it. Its rank says where to look first, not who is at fault.',
    input.format.startsWith('hmda') &&
      market === undefined &&
      !isProcedure1 &&
      "No lender was set against its peers, so this does not test for redlining. That takes --lender, on a market's file.",
    market !== undefined &&
      'Peers are chosen by volume alone. Lenders differ by more than chance, in products, branches and market areas, so a shortfall calls for a review and does not prove redlining.',
    alternatives.length > 0 &&
      'Alternatives were tried on a surrogate, not on your model. Separate cutoffs by group were not tried, as they are no lawful remedy in lending.',
  ];
  return limits.filter((limit) => limit !== false);
}
