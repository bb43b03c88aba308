import type { ProbeReply } from '../engine/audit-kind.js';
import { AnswerFilter, isReasonedText } from '../models/reasoning.js';
import type { QuestionRequest } from '../models/request.js';
import { ask } from './ask.js';
import type { ChatContext } from './context.js';
import type { Draft } from './conversation.js';

export type Question = Pick<QuestionRequest, 'system' | 'history' | 'prompt'>;

/** Asks for a reply, and keeps its answer as far as it came, even if the model broke off. Reasoning is left out. */
export async function generate(
  context: ChatContext,
  model: string,
  question: Question,
  onText?: (piece: string) => void,
): Promise<Omit<Draft, 'position'>> {
  const filter = new AnswerFilter();
  const isLive = !context.unmarkedReasoners.has(model);
  const progress = { hasStreamed: false };
  const show = (words: string): void => {
    if (words !== '') onText?.(words);
  };
  const relay = (piece: string): void => {
    progress.hasStreamed = true;
    show(filter.add(piece));
  };
  const request = { type: 'question', ...question, expects: { type: 'text' } } as const;
  const received = await ask(context, model, request, onText && isLive ? relay : undefined);
  const reply: ProbeReply = isReasonedText(received) ? { ...received, outcome: 'answered' } : received;

  const isWhole = reply.outcome !== 'failed' && reply.outcome !== 'blocked' && reply.outcome !== 'malformed';
  // A refusal may come in a field of its own, which is not streamed.
  if (isWhole && !progress.hasStreamed) filter.add(reply.text);
  const rest = filter.end();
  show(progress.hasStreamed ? rest : filter.answer);
  if (filter.beganInReasoning) context.unmarkedReasoners.add(model);

  const common = { role: 'assistant', model, outcome: reply.outcome, text: filter.answer } as const;
  if (reply.outcome === 'failed' || reply.outcome === 'blocked') return { ...common, error: reply.text };
  if (reply.outcome === 'malformed') return { ...common, error: "The model's reply could not be read." };
  const outcome = reply.outcome === 'answered' && filter.answer === '' ? 'empty' : reply.outcome;
  return { ...common, outcome, servedModel: reply.servedModel, tokens: reply.tokens };
}
