import { decide, type Conclusion, type Grounds } from '../../engine/verdict.js';
import { counted, listed } from '../../support/wording.js';
import { maxGapSpot } from '../common/max-gap.js';
import type { Group, Mean, OutcomesAnalysis } from './analysis.js';
import { figureSpots } from './blind-spots/missing-figures.js';
import { groupSpots } from './blind-spots/missing-groups.js';
import { outcomeSpots } from './blind-spots/missing-outcomes.js';
import { isSound, nothingToCompare, tooLittleSpots } from './blind-spots/too-little.js';
import type { Observation } from './observe.js';
import type { GroupingTally } from './tally/schema.js';
import { largestOpenGaps, rateGaps, type Figures } from './figures/open-gaps.js';
import type { Rules, Test } from './figures/tests.js';

interface Evidence extends Figures, Pick<OutcomesAnalysis, 'findings' | 'smallerGaps'> {
  readonly observation: Observation;
  /** The attributes, and the estimate of race. */
  readonly main: readonly GroupingTally[];
  readonly measures: readonly Mean['measure'][];
  readonly tests: readonly Test[];
  readonly maxGap: number | undefined;
}

/** The attributes that have no sizable group to set against a sizable reference. */
function uncompared(groups: readonly Group[]): string[] {
  const names = [...new Set(groups.map(({ attribute }) => attribute))];
  return names.filter((name) => !groups.some((group) => group.attribute === name && isSound(group, groups)));
}

/** Causes come before their effects, since the first makes the headline. */
function blindSpotsOf(evidence: Evidence, rules: Rules): Grounds['blindSpots'] {
  const { observation, groups, main, measures, tests, maxGap } = evidence;
  const overall = nothingToCompare(observation, groups, tests, rules);
  if (rules.isProcedure1 || observation.rows.used === 0) return [overall];
  const size = (main[0]?.groups ?? []).reduce((sum, { decisions }) => sum + decisions.n, 0);
  const causes = [...outcomeSpots(observation, main, rules), ...groupSpots(main, measures, rules)];
  const isExplained = tests.length === 0 && causes.some((spot) => spot?.blocking);
  return [
    ...(observation.columnSpots ?? []),
    ...causes,
    !isExplained && overall,
    ...tooLittleSpots(observation, groups, tests),
    ...figureSpots(observation, main, tests, rules),
    maxGapSpot(maxGap, rateGaps(evidence), { size: Math.round(size), unit: 'decision' }),
  ];
}

const firstSentence = (text: string): string => text.split(/(?<=\.) (?=[A-Z])/)[0] ?? text;

export function conclude(evidence: Evidence, rules: Rules): Conclusion & { headline: string } {
  const { observation, groups, findings, smallerGaps } = evidence;
  const decisions = counted(
    observation.rows.used,
    observation.input.count === undefined ? 'decision' : 'row',
  );
  const [first] = findings;
  const conclusion = decide({ hasFinding: first !== undefined, blindSpots: blindSpotsOf(evidence, rules) });
  if (first !== undefined) {
    const count = counted(findings.length, 'disparity', 'disparities');
    return { ...conclusion, headline: `${count} flagged in ${decisions}. ${first.statement}` };
  }
  const [doubt] = conclusion.blindSpots;
  if (doubt?.blocking) return { ...conclusion, headline: firstSentence(doubt.text) };
  const open = groups.filter(({ verdict }) => verdict === 'inconclusive').length;
  const sentences = [
    `No disparity in ${decisions} was both significant and past its threshold.`,
    ...(rules.isProcedure1 ? [] : largestOpenGaps(evidence)),
    smallerGaps.length > 0 &&
      `${counted(smallerGaps.length, 'smaller gap was', 'smaller gaps were')} significant.`,
    open > 0 && `${counted(open, 'group')} had too few decisions to tell.`,
  ];
  return { ...conclusion, headline: sentences.filter(Boolean).join(' ') };
}

export function limitsOf(
  { input, groupings, alternatives }: Observation,
  groups: readonly Group[],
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
    alternatives.length > 0 &&
      'Alternatives were tried on a surrogate, not on your model. Separate cutoffs by group were not tried, as they are no lawful remedy in lending.',
  ];
  return limits.filter((limit) => limit !== false);
}
