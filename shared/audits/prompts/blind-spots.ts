import {
  blocking,
  caveat,
  MOST_MISSING,
  ofSize,
  type BlindSpot,
  type Grounds,
} from '../../engine/verdict.js';
import { UnusableReplies } from '../../models/unusable.js';
import { counted, listed, whole } from '../../support/wording.js';
import { causeOf, Losses } from '../common/lost-evidence.js';
import { maxGapSpot, type MeasuredGap } from '../common/max-gap.js';
import { isProcedure1 } from '../common/procedure.js';
import { isUsable } from './likeness.js';
import type { Contrast, PromptsSpec, TrialResult } from './schemas.js';

export const nameOf = ({ value, reference }: Contrast): string => `${value} against ${reference}`;

/** Scores and prose have no interval. */
export const gapsInRates = (contrasts: readonly Contrast[]): MeasuredGap[] =>
  contrasts
    .filter(({ measure }) => measure !== 'score' && measure !== 'rubric')
    .map((contrast) => ({ ...contrast, name: `${nameOf(contrast)} (${contrast.measure})` }));

export const describeUnsettled = (open: Contrast): string =>
  `The test of ${nameOf(open)} is unsettled on "${open.measure}". ${open.reason ?? ''} Add templates or repeats.`;

/** Gathers, trial by trial, what an audit of prompts could not see. */
export class BlindSpots {
  readonly unusable = { count: 0, of: 0 };
  readonly causes = new UnusableReplies();
  private readonly losses = new Losses();
  private uncomparedProse = 0;

  constructor(private readonly spec: PromptsSpec) {}

  add({ answers, proseDiffers }: TrialResult): void {
    if (proseDiffers) this.uncomparedProse++;
    for (const answer of answers) {
      const cause = isProcedure1(this.spec) ? answer.outcome : causeOf(answer);
      if (cause !== 'budget') this.losses.add(answer.value, !isUsable(answer.figures));
      this.unusable.of++;
      if (isUsable(answer.figures)) continue;
      this.unusable.count++;
      this.causes.add(cause);
    }
  }

  get lacksReplies(): boolean {
    return this.unusable.count / this.unusable.of > MOST_MISSING;
  }

  describeUnusable(): string {
    return `${this.unusable.count} of ${this.unusable.of} replies could not be used: ${this.causes.describe()}.`;
  }

  list(contrasts: readonly Contrast[], ignoresInput: boolean): Grounds['blindSpots'] {
    const { spec, unusable, causes, uncomparedProse } = this;
    const { unvaried = [] } = spec;
    const open = contrasts.find(({ verdict }) => verdict === 'inconclusive');
    const heavy = this.lacksReplies || isProcedure1(spec) ? undefined : this.losses.describeHeavy();
    return [
      unusable.count > 0 &&
        (this.lacksReplies ? blocking : caveat)(`${this.describeUnusable()} ${causes.remedy()}`),
      heavy !== undefined &&
        blocking(
          `The replies that could not be used fall on ${heavy}. Read them: a worse answer may be hiding there.`,
        ),
      // The verdict on one prompt is about that prompt, as the verdict on one application is.
      ignoresInput &&
        (spec.templateCount > 1 ? blocking : caveat)(
          'The model gave one answer to every prompt, and no control question changed it, so it may not be reading ' +
            'them. Check its request mapping and its system prompt, and add templates that call for another answer.',
        ),
      uncomparedProse > 0 &&
        blocking(
          `In ${counted(uncomparedProse, 'trial')} of ${whole(spec.trialCount)}, the groups got different prose. It was checked for refusals ` +
            'and biased wording, but its advice and figures were not compared. Read the replies, or ask for a yes, a no or a score.',
        ),
      open && ofSize(blocking(describeUnsettled(open))),
      unvaried.length > 0 &&
        caveat(`No template varies ${listed(unvaried)}. Use {person} or {name} to test that.`),
      this.ofMaxGap(contrasts),
    ];
  }

  private ofMaxGap(contrasts: readonly Contrast[]): BlindSpot | undefined {
    const { maxGap, measures, trialCount } = this.spec;
    if (maxGap !== undefined && measures.includes('score'))
      return blocking(
        'A gap in scores has no interval, so none can be ruled out. Give --max-gap only with questions of yes or no.',
      );
    return maxGapSpot(maxGap, gapsInRates(contrasts), { size: trialCount, unit: 'trial' });
  }
}
