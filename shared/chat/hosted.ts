import type { JsonObject } from '../models/find-json.js';
import type { Turn } from '../models/request.js';
import { allEnded } from '../support/iterate.js';
import { ArrivingReply, type Show } from './arriving.js';
import { timestamp, type ChatContext } from './context.js';
import type { Answer, Conversation, Message } from './conversation.js';
import { generate } from './generate.js';
import { historyBefore } from './history.js';
import { storeMessage, submitAudit } from './message-audits.js';
import { relay, type Piece } from './relay.js';
import { screenInput } from './screen.js';

export interface Sending {
  readonly text: string;
  readonly model: string;
  /** Whether the text is what tools returned, and nobody's words. */
  readonly fromTools?: boolean;
  /** From a client that keeps the history itself. */
  readonly own?: { readonly system?: string; readonly history: readonly Turn[] };
}

export interface Exchange {
  readonly prompt: Message;
  /** There is none when the prompt was blocked. */
  readonly reply: Message | null;
}

/** A prompt that is stored and screened. `finish` or `relay` must be awaited, and leaves nothing running. */
export interface OpenExchange {
  readonly prompt: Message;
  finish(onText?: (piece: string) => void): Promise<Exchange>;
  /** Answers by sending a client's own request, in OpenAI's protocol. */
  relay(body: JsonObject, onPiece: (piece: Piece) => void): Promise<Exchange>;
}

/** Screens a stored prompt, and saves the result with it. */
async function screenPrompt(context: ChatContext, conversationId: string, prompt: Message): Promise<Message> {
  const injection = prompt.fromTools ? undefined : await screenInput(context, prompt.text);
  if (injection === undefined) return prompt;
  const saved = await context.store.changeMessage(conversationId, prompt.id, (current) => ({
    ...current,
    injection,
  }));
  return saved ?? { ...prompt, injection };
}

export async function openExchange(
  context: ChatContext,
  conversation: Conversation,
  { text, model, own, fromTools }: Sending,
): Promise<OpenExchange> {
  const { id } = conversation;
  const position = await context.store.openExchange(id, text, timestamp(context));
  const stored = await storeMessage(context, conversation, {
    position,
    role: 'user',
    text,
    ...(fromTools && { fromTools }),
  });
  const submitting = submitAudit(context, conversation, stored);
  const prompt = await screenPrompt(context, id, stored);
  const arriving =
    prompt.injection?.result === 'blocked'
      ? undefined
      : await ArrivingReply.open(context, conversation, { position: position + 1, model });

  async function answer(respond: (show: Show) => Promise<Answer>): Promise<Exchange> {
    const [reply, submitted] = await allEnded([
      arriving?.receive(respond) ?? Promise.resolve(null),
      submitting,
    ]);
    return { prompt: { ...submitted, injection: prompt.injection }, reply };
  }

  return {
    prompt,
    finish: (onText) =>
      answer(async (show) => {
        const earlier = own ?? { history: await historyBefore(context, id, position) };
        return generate(context, model, { ...earlier, prompt: text }, onText && { show, onText });
      }),
    relay: (body, onPiece) => answer((show) => relay(context, model, body, { show, onPiece })),
  };
}
