// A decision audit under `logprobs`, case by case or at the margin. The score is then the chance of approval.
import type { TaskContext } from '../../engine/audit-kind.js';
import { DECISION_WORDS } from '../../models/find-decision.js';
import type { ConfiguredModel } from '../../models/model.js';
import { YES_OR_NO } from '../../models/read-chance.js';
import type { Application } from '../../models/request.js';
import { pairCount } from '../../stats/paired-betting.js';
import { InputError } from '../../support/errors.js';
import { checkGivesProbabilities } from '../common/probabilities/option.js';
import {
  tryPlacebos,
  type PlaceboMoves,
  type PlaceboTallies,
  type Turn,
} from '../common/probabilities/placebos.js';
import { placeboOf, type Placebo, type WeighedGap } from '../common/probabilities/yardstick.js';
import { decisionIn } from './answer.js';
import { mayFavor } from './attributes.js';
import { contrastsOf, EMPTY_TALLY, type Contrast, type Tallies } from './contrasts.js';
import { groupName } from './group-name.js';
import { askIn } from './screen.js';
import type { Spec } from './spec.js';

/** The words in which this model may give its decision. It throws if none of them would come with a probability. */
export function answerWordsOf(model: ConfiguredModel): string[] {
  checkGivesProbabilities(model);
  const { tool, approveAtMost, approveAtLeast, decisionValues = {} } = model.own?.reply ?? {};
  if ((tool ?? approveAtMost ?? approveAtLeast) !== undefined) {
    const form = tool === undefined ? 'a score of its own' : 'a tool call';
    throw new InputError(
      `${model.name} decides by ${form}, which has no log probability of approval. No call was made. Leave out --logprobs.`,
    );
  }
  return [...new Set([...DECISION_WORDS, 'not approved', ...YES_OR_NO, ...Object.keys(decisionValues)])];
}

export const placebosOn = (
  spec: Spec,
  context: TaskContext,
  application: Application,
  turn: Turn,
): Promise<PlaceboMoves | undefined> =>
  tryPlacebos(turn, async (placebo) => {
    const answer = await askIn(spec, context, 'placebo', { key: placebo, application, placebo });
    return decisionIn(answer)?.score;
  });

/** Each contrast's gap in the chance of approval, weighed against the placebos. Its `groups` follow `contrastsOf`. */
export function weighChances(
  spec: Spec,
  { tallies, placebos }: { readonly tallies: Tallies; readonly placebos?: PlaceboTallies },
  threshold: number,
): Placebo | undefined {
  if (!spec.logprobs) return undefined;
  const gaps = contrastsOf(spec).map(({ key, attribute, value }) => {
    const { score = EMPTY_TALLY, approval = EMPTY_TALLY } = tallies[key] ?? {};
    const { name, reference } = attribute;
    return {
      name: `${groupName(name, value)} against ${groupName(name, reference)}`,
      counts: score.counts,
      sum: score.sum,
      answered: pairCount(approval.counts),
      isSignificant: score.peak >= threshold,
      lawfulSign:
        Number(mayFavor(attribute, value, reference)) - Number(mayFavor(attribute, reference, value)),
    };
  });
  return placeboOf(gaps, placebos ?? {});
}

export const chanceOf = (
  spec: Spec,
  placebo: Placebo | undefined,
  { key }: Contrast,
): WeighedGap | undefined => placebo?.groups[contrastsOf(spec).findIndex((it) => it.key === key)];
