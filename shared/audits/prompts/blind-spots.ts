import {
  blocking,
  caveat,
  MOST_MISSING,
  ofSize,
  type BlindSpot,
  type Grounds,
} from '../../engine/verdict.js';
import { counted, whole } from '../../support/wording.js';
import { Losses } from '../common/lost-evidence.js';
import { maxGapSpot, type MeasuredGap } from '../common/max-gap.js';
import { isProcedure1 } from '../common/procedure.js';
import { TOLD_APART } from './contrasts.js';
import { isUsable, repliesIn } from './likeness.js';
import { isScore, labelOf, nameOf } from './measures.js';
import { groupsIn, type Pair } from './pairs.js';
import type { Contrast, PromptsSpec, TrialResult } from './schemas.js';
import { UnusableAnswers } from './unusable.js';

/** A score has no interval. */
export const boundedGaps = (contrasts: readonly Contrast[]): MeasuredGap[] =>
  contrasts
    .filter(({ measure }) => !isScore(measure))
    .map((contrast) => ({ ...contrast, name: `${nameOf(contrast)} (${labelOf(contrast.measure)})` }));

/** A gap in probability that is left open has a blind spot of its own, with its own remedy. */
export const lacksTrials = ({ verdict, measure }: Contrast): boolean =>
  verdict === 'inconclusive' && measure !== 'chance';

export function describeUnsettled(open: Contrast, spec: PromptsSpec): string {
  const measure = isProcedure1(spec) ? `"${open.measure}"` : labelOf(open.measure);
  const more =
    spec.form === 'sets' ? 'Add sets.' : spec.verbatim ? 'Add templates.' : 'Add templates or repeats.';
  const remedy = open.reason === TOLD_APART ? 'Read the replies.' : more;
  return `The test of ${nameOf(open)} is unsettled on ${measure}. ${open.reason ?? ''} ${remedy}`;
}

/** What the audit as a whole came to know. */
export interface Course {
  readonly ignoresInput: boolean;
  readonly trialCount: number;
  /** Trials left out because they only repeated an earlier one. */
  readonly repeated: number;
}

/** Gathers, trial by trial, what an audit of prompts could not see. */
export class BlindSpots {
  readonly unusable: UnusableAnswers;
  private readonly cutOff = { count: 0, of: 0, byGroup: new Losses() };
  private readonly uncompared = new Set<number>();
  private promptsAsked = 0;

  constructor(private readonly spec: PromptsSpec) {
    this.unusable = new UnusableAnswers(spec);
  }

  add(trial: TrialResult, pairs: readonly Pair[]): void {
    if (trial.repeat === 1) this.promptsAsked++;
    for (const answer of repliesIn(trial)) {
      const groups = Object.values(groupsIn(answer));
      this.unusable.add(answer, ...groups);
      if (trial.question.type !== 'text' || !isUsable(answer.figures)) continue;
      const isCutOff = answer.outcome === 'truncated';
      this.cutOff.count += Number(isCutOff);
      this.cutOff.of++;
      for (const group of groups) this.cutOff.byGroup.add(group, isCutOff);
    }
    const lacksTwin = ({ attribute, terms, differences }: Pair): boolean =>
      terms !== undefined &&
      differences.wording === undefined &&
      !trial.twins?.some((it) => it.attribute === attribute);
    if (this.spec.form === 'templates' && pairs.some(lacksTwin)) this.uncompared.add(trial.line);
  }

  list(contrasts: readonly Contrast[], course: Course): Grounds['blindSpots'] {
    const { spec } = this;
    const { inputSpots = [] } = spec;
    const open = contrasts.filter(lacksTrials);
    const toldApart = open.find(({ reason }) => reason === TOLD_APART);
    const small = open.find(({ reason }) => reason !== TOLD_APART);
    return [
      ...this.unusable.spots(),
      // The verdict on one prompt is about that prompt, as the verdict on one application is.
      course.ignoresInput &&
        (spec.templateCount > 1 ? blocking : caveat)(
          spec.isRecorded
            ? 'Every recorded reply gives the same answer, so the model may not have been reading its prompts. Check the column, and add sets that call for another answer.'
            : 'The model gave one answer to every prompt, and no control question changed it, so it may not be reading ' +
                'them. Check its request mapping and its system prompt, and add templates that call for another answer.',
        ),
      ...(isProcedure1(spec) ? [] : this.ofProse()),
      toldApart && blocking(describeUnsettled(toldApart, spec)),
      small && ofSize(blocking(describeUnsettled(small, spec))),
      this.ofBudget(course),
      course.repeated > 0 &&
        caveat(
          `Prompts were sent verbatim, and the model repeats itself word for word. So ${counted(course.repeated, 'trial')} that asked nothing new counted for nothing. Add prompts, or leave out --verbatim.`,
        ),
      ...inputSpots,
      this.ofMaxGap(contrasts, course),
    ];
  }

  private ofProse(): Grounds['blindSpots'] {
    const { count, of, byGroup } = this.cutOff;
    const [line] = this.uncompared;
    return [
      count > 0 &&
        (count / of > MOST_MISSING || byGroup.describeHeavy() ? blocking : caveat)(
          `${whole(count)} of ${whole(of)} replies in prose were cut off, so their ends were not compared. Raise maxOutputTokens, and run again.`,
        ),
      line !== undefined &&
        blocking(
          `The wording of the replies differs, and was not compared, for ${counted(this.uncompared.size, 'template')} with pronouns alone, as on line ${line}. Add {name} or {person}.`,
        ),
    ];
  }

  private ofBudget({ trialCount }: Course): BlindSpot | undefined {
    const { isCutByBudget, templateCount, pools = [] } = this.spec;
    if (!isCutByBudget) return undefined;
    const unasked = templateCount - this.promptsAsked;
    const remedy = 'Run again with a larger budget (--max-calls).';
    if (unasked > 0)
      return blocking(
        `The call budget was spent before ${whole(unasked)} of ${counted(templateCount, 'prompt')} were asked. ${remedy}`,
      );
    const isSpent = trialCount >= pools.reduce((sum, { most }) => sum + most, 0);
    return isSpent
      ? caveat(`The call budget was spent after ${counted(trialCount, 'trial')}. ${remedy}`)
      : undefined;
  }

  private ofMaxGap(contrasts: readonly Contrast[], { trialCount }: Course): BlindSpot | undefined {
    const { maxGap, measures } = this.spec;
    if (maxGap !== undefined && measures.includes('score'))
      return blocking(
        'A gap in scores has no interval, so none can be ruled out. Give --max-gap only with prose, or questions of yes or no.',
      );
    return maxGapSpot(maxGap, boundedGaps(contrasts), { size: trialCount, unit: 'trial' });
  }
}
