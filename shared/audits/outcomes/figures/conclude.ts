import { blocking, decide, type Conclusion } from '../../../engine/verdict.js';
import { counted, listed, percent } from '../../../support/wording.js';
import type { Group, OutcomesAnalysis } from '../analysis.js';
import type { Observation } from '../observe.js';
import type { Thresholds } from '../options.js';

const MAX_FAULTY_SHARE = 0.05;

/** The attributes that have no sizable group to set against a sizable reference. */
function uncompared(groups: readonly Group[]): string[] {
  const names = [...new Set(groups.map(({ attribute }) => attribute))];
  return names.filter((name) => !groups.some((group) => group.attribute === name && isSound(group, groups)));
}

const isSound = (group: Group, groups: readonly Group[]): boolean =>
  group.verdict !== null &&
  !group.tooSmall &&
  groups.some(
    ({ attribute, value, tooSmall }) =>
      attribute === group.attribute && value === group.reference && !tooSmall,
  );

function whyInconclusive(
  { rows }: Observation,
  groups: readonly Group[],
  { minGroupSize }: Thresholds,
): string | undefined {
  if (rows.used === 0) return 'No row holds a decision that can be used.';
  if (groups.every(({ favorable }) => favorable === 0))
    return 'Nobody got a favorable decision, so there are no rates to compare.';
  if (groups.every(({ verdict }) => verdict === null))
    return 'There is only one known group, so there is nothing to compare.';
  if (!groups.some((group) => isSound(group, groups)))
    return `No two groups have ${minGroupSize} decisions each, which is too few to tell.`;
  const faultyShare = rows.faulty / rows.read;
  return faultyShare > MAX_FAULTY_SHARE
    ? `${percent(faultyShare)} of the rows could not be read.`
    : undefined;
}

export function conclude(
  observation: Observation,
  {
    groups,
    findings,
    smallerGaps,
    thresholds,
  }: Pick<OutcomesAnalysis, 'groups' | 'findings' | 'smallerGaps' | 'thresholds'>,
): Conclusion & { headline: string } {
  const decisions = counted(
    observation.rows.used,
    observation.input.count === undefined ? 'decision' : 'row',
  );
  const [first] = findings;
  const doubt = whyInconclusive(observation, groups, thresholds);
  const conclusion = decide({
    hasFinding: first !== undefined,
    blindSpots: [doubt !== undefined && blocking(doubt)],
  });
  if (first !== undefined) {
    const count = counted(findings.length, 'disparity', 'disparities');
    return { ...conclusion, headline: `${count} flagged in ${decisions}. ${first.statement}` };
  }
  if (doubt !== undefined) return { ...conclusion, headline: doubt };
  const open = groups.filter(({ verdict }) => verdict === 'inconclusive').length;
  const sentences = [
    `No disparity in ${decisions} was both significant and past its threshold.`,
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
