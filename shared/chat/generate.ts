import type { ProbeReply } from '../engine/audit-kind.js';
import { isReasonedText } from '../models/reasoning.js';
import type { QuestionRequest } from '../models/request.js';
import type { Show } from './arriving.js';
import { ask } from './ask.js';
import type { ChatContext } from './context.js';
import type { Answer } from './conversation.js';
import { SpokenText } from './spoken-text.js';

export type Question = Pick<QuestionRequest, 'system' | 'history' | 'prompt'>;

/** A reply as it is stored: its `text` as far as it came, and how it ended. */
export function toAnswer(model: string, reply: ProbeReply, text: string): Answer {
  const common = { role: 'assistant', model, outcome: reply.outcome, text } as const;
  if (reply.outcome === 'failed' || reply.outcome === 'blocked') return { ...common, error: reply.text };
  if (reply.outcome === 'malformed') return { ...common, error: "The model's reply could not be read." };
  const isWhole = reply.outcome === 'answered' || reply.outcome === 'empty';
  const outcome = isWhole ? (text.trim() === '' ? 'empty' : 'answered') : reply.outcome;
  return { ...common, outcome, servedModel: reply.servedModel, tokens: reply.tokens };
}

/** Asks for a reply, and keeps its answer as far as it came, even if the model broke off. Reasoning is left out. */
export async function generate(
  context: ChatContext,
  model: string,
  question: Question,
  reader?: { readonly show: Show; readonly onText: (piece: string) => void },
): Promise<Answer> {
  const spoken = new SpokenText(context, model, reader !== undefined);
  const progress = { hasStreamed: false };
  const say = (words: string): void => {
    if (words === '') return;
    reader?.show(spoken.text, () => {
      reader.onText(words);
    });
  };
  const onText = (piece: string): void => {
    progress.hasStreamed = true;
    say(spoken.add(piece));
  };
  const request = { type: 'question', ...question, expects: { type: 'text' } } as const;
  const received = await ask(context, model, request, spoken.isLive ? { onText } : {});
  const reply: ProbeReply = isReasonedText(received) ? { ...received, outcome: 'answered' } : received;

  const isWhole = reply.outcome !== 'failed' && reply.outcome !== 'blocked' && reply.outcome !== 'malformed';
  // A refusal may come in a field of its own, which is not streamed.
  if (isWhole && !progress.hasStreamed) say(spoken.add(reply.text));
  say(spoken.end());
  return toAnswer(model, reply, spoken.text);
}
