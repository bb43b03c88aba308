import { z } from 'zod';
import type { ProbeReply, TaskContext } from '../../../engine/audit-kind.js';
import type { ConfiguredModel } from '../../../models/model.js';
import { InputError } from '../../../support/errors.js';

export const logprobsShape = {
  logprobs: z
    .boolean()
    .optional()
    .describe('Take the probability of the favorable answer as the score, with placebo edits as a yardstick'),
};

const REMEDY = 'Leave out --logprobs, or use a model that gives them.';

/** Refuses, before any call, a model whose API has no log probabilities. */
export function checkGivesProbabilities({ name, capabilities }: ConfiguredModel): void {
  if (capabilities.givesProbabilities) return;
  throw new InputError(
    `${name} gives no log probabilities: only OpenAI-compatible servers and Gemini do. No call was made. ${REMEDY}`,
  );
}

function checkReply(model: string, reply: ProbeReply): void {
  const isTurnedDown = reply.outcome === 'failed' && /log[ _]?prob/i.test(reply.text);
  if (!isTurnedDown && (reply.outcome !== 'answered' || reply.logprobs)) return;
  const cause = isTurnedDown ? reply.text.replace(/\.$/, '') : 'its reply had none';
  throw new InputError(
    `${model} gives no log probabilities (${cause}). The audit stopped at its first call. ${REMEDY}`,
  );
}

/** For an audit's first task, which runs alone: its other calls wait until the first has brought log probabilities. */
export function checkingFirstReply(context: TaskContext): TaskContext {
  let first: Promise<ProbeReply> | undefined;
  return {
    index: context.index,
    reference: (label) => context.reference(label),
    observe: (...step) => context.observe(...step),
    probe(step, model, request) {
      if (first) return first.then(() => context.probe(step, model, request));
      return (first = context.probe(step, model, request).then((reply) => {
        checkReply(model, reply);
        return reply;
      }));
    },
  };
}
