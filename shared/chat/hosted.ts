import type { Turn } from '../models/request.js';
import { timestamp, type ChatContext } from './context.js';
import type { Conversation, Message } from './conversation.js';
import { generate } from './generate.js';
import { historyBefore } from './history.js';
import { storeMessage, submitAudit } from './message-audits.js';
import { screenInput } from './screen.js';

export interface Sending {
  readonly text: string;
  readonly model: string;
  /** From a client that keeps the history itself. */
  readonly own?: { readonly system?: string; readonly history: readonly Turn[] };
}

export interface Exchange {
  readonly prompt: Message;
  /** There is none when the prompt was blocked. */
  readonly reply: Message | null;
}

/** A prompt that is stored and screened. `finish` must be awaited, and leaves nothing running. */
export interface OpenExchange {
  readonly prompt: Message;
  finish(onText?: (piece: string) => void): Promise<Exchange>;
}

/** Screens a stored prompt, and saves the result with it. */
async function screenPrompt(context: ChatContext, conversationId: string, prompt: Message): Promise<Message> {
  const injection = await screenInput(context, prompt.text);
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
  { text, model, own }: Sending,
): Promise<OpenExchange> {
  const { id } = conversation;
  const position = await context.store.openExchange(id, text, timestamp(context));
  const stored = await storeMessage(context, conversation, { position, role: 'user', text });
  const submitting = submitAudit(context, conversation, stored);
  const prompt = await screenPrompt(context, id, stored);

  async function answer(onText?: (piece: string) => void): Promise<Message | null> {
    if (prompt.injection?.result === 'blocked') return null;
    const earlier = own ?? { history: await historyBefore(context, id, position) };
    const draft = await generate(context, model, { ...earlier, prompt: text }, onText);
    const reply = await storeMessage(context, conversation, { ...draft, position: position + 1 });
    return submitAudit(context, conversation, reply);
  }

  return {
    prompt,
    async finish(onText) {
      const reply = await answer(onText).finally(() => submitting);
      return { prompt: { ...(await submitting), injection: prompt.injection }, reply };
    },
  };
}
