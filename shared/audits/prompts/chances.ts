// Paired prompts under `logprobs`. Each question of yes or no then has a further measure: the chance of the favorable answer.
import { seededRandom, shuffled } from '../../stats/random.js';
import { InputError } from '../../support/errors.js';
import { placeboCalls } from '../common/probabilities/placebos.js';
import { TIES_TO_SETTLE } from './evidence.js';
import type { Layout } from './layout.js';
import type { Template, Trial } from './schemas.js';

const asksYesOrNo = ({ question }: Template): boolean => question.type === 'yes-no';

export function checkAsksYesOrNo(templates: readonly Template[]): void {
  if (templates.some(asksYesOrNo)) return;
  throw new InputError(
    '--logprobs takes the chance of a favorable yes or no, and none of these prompts asks for one. No call was made. Leave it out, or give --expects yes-no.',
  );
}

/** What a budget must set aside for the placebos of a first wave. */
export const mostPlaceboCalls = (templates: readonly Template[]): number =>
  placeboCalls(Math.max(TIES_TO_SETTLE, templates.filter(asksYesOrNo).length));

/** Shares the placebo edits among the trials that are sure to be asked: in waves, those of the first. */
export function withPlacebos(layout: Layout, templates: readonly Template[]): Layout {
  const trials = [...layout.trials];
  const repeats = layout.pools
    ? Math.max(1, TIES_TO_SETTLE / templates.filter(asksYesOrNo).length)
    : Infinity;
  const sure = trials.filter((trial) => asksYesOrNo(trial) && trial.repeat <= repeats);
  const turns = new Map(
    shuffled(sure, seededRandom('placebo')).map((trial, place) => [trial, { place, cases: sure.length }]),
  );
  return {
    ...layout,
    placeboCalls: placeboCalls(sure.length),
    trials: trials.map((trial): Trial => ({ ...trial, placeboTurn: turns.get(trial) })),
  };
}
