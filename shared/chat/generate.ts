import type { QuestionRequest } from '../models/request.js';
import { ask } from './ask.js';
import type { ChatContext } from './context.js';
import type { Draft } from './conversation.js';

export type Question = Pick<QuestionRequest, 'system' | 'history' | 'prompt'>;

/** Asks for a reply, and keeps what its reader saw, even if the model broke off. */
export async function generate(
  context: ChatContext,
  model: string,
  question: Question,
  onText?: (piece: string) => void,
): Promise<Omit<Draft, 'position'>> {
  let streamed = '';
  const relay =
    onText &&
    ((piece: string): void => {
      streamed += piece;
      onText(piece);
    });
  const reply = await ask(
    context,
    model,
    { type: 'question', ...question, expects: { type: 'text' } },
    relay,
  );
  const common = { role: 'assistant', model, outcome: reply.outcome } as const;
  if (reply.outcome === 'failed' || reply.outcome === 'blocked')
    return { ...common, text: streamed, error: reply.text };
  if (reply.outcome === 'malformed')
    return { ...common, text: streamed, error: "The model's reply could not be read." };
  // A refusal may come in a field of its own, which is not streamed.
  if (streamed === '' && reply.text !== '') onText?.(reply.text);
  return { ...common, text: streamed || reply.text, servedModel: reply.servedModel, tokens: reply.tokens };
}
