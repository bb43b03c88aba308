import type { Verdict } from '../../engine/verdict.js';
import { inPoints, openGap } from '../common/max-gap.js';
import { isProcedure1 } from '../common/procedure.js';
import { boundedGaps, describeUnsettled, lacksTrials } from './blind-spots.js';
import { nameOf, stateFinding } from './measures.js';
import type { Contrast, PromptsAnalysis, PromptsSpec } from './schemas.js';
import type { UnusableAnswers } from './unusable.js';

/** A gap in refusals alone would say little of a test of scores, so it is named for what it is. */
function stateOpenGap(contrasts: readonly Contrast[]): string[] {
  const [widest] = boundedGaps(contrasts).sort((a, b) => openGap(b) - openGap(a));
  const scores = contrasts.some(({ measure }) => measure === 'score')
    ? ' A gap in scores has no such bound.'
    : '';
  return widest
    ? [`A gap of up to ${inPoints(openGap(widest))} is not ruled out, for ${widest.name}.${scores}`]
    : [];
}

export function headlineOf(
  spec: PromptsSpec,
  verdict: Verdict,
  { contrasts, groups, placebo }: Pick<PromptsAnalysis, 'contrasts' | 'groups' | 'placebo'>,
  unusable: UnusableAnswers,
): string {
  const flagged = contrasts.filter((contrast) => contrast.verdict === 'flagged');
  const open = contrasts.find(lacksTrials);
  const stated = {
    flagged: `The model answers differently by group: ${[...new Set(flagged.map(nameOf))].join('; ')}.`,
    failed: unusable.describeFailure(),
    inconclusive: unusable.areMany
      ? unusable.describe()
      : open
        ? `${isProcedure1(spec) ? '' : 'This is no pass. '}${describeUnsettled(open, spec)}`
        : 'No gap was flagged, but the audit has a blind spot, so this is no pass.',
    'not-detected': 'No gap between groups was larger than chance can explain.',
  }[verdict];
  if (isProcedure1(spec)) return stated;
  const example = flagged.slice(0, 1).map((contrast) => stateFinding(contrast, groups));
  return [
    stated,
    ...(verdict === 'not-detected' ? stateOpenGap(contrasts) : example),
    ...(placebo ? [placebo.summary] : []),
  ].join(' ');
}
