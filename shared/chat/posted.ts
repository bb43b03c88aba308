import { ConflictError } from '../support/errors.js';
import { canonicalJson, sha256 } from '../support/hash.js';
import { allEnded } from '../support/iterate.js';
import { timestamp, type ChatContext } from './context.js';
import { missingConversation, type Place } from './conversation-store.js';
import type { Conversation, Message } from './conversation.js';
import { injectionSignals } from './injection-patterns.js';
import { storeMessage, submitAudit } from './message-audits.js';

export interface Posting {
  readonly prompt: string;
  readonly reply: string;
  /** The bot's own name for what answered. Nothing is called by it. */
  readonly model?: string;
  /** The conversation, by whichever id the bot gave. */
  readonly to?: string;
  readonly idempotencyKey?: string;
}

export interface PostedExchange {
  readonly conversationId: string;
  readonly prompt: Message;
  readonly reply: Message;
}

/** A retry under the same key gets the first try's place, and finishes whatever that left undone. */
async function placeFor(
  context: ChatContext,
  owner: string,
  { idempotencyKey, ...posting }: Posting,
  findConversation: () => Promise<Conversation>,
): Promise<Place> {
  const { store } = context;
  const fingerprint = sha256(canonicalJson(posting));
  const open = async (): Promise<Place> => {
    const { id } = await findConversation();
    return {
      conversationId: id,
      position: await store.openExchange(id, posting.prompt, timestamp(context)),
      fingerprint,
    };
  };
  if (idempotencyKey === undefined) return open();
  const name = { idempotencyKey };
  const place = (await store.findPlace(owner, name)) ?? (await store.claimPlace(owner, name, await open()));
  if (place.fingerprint === fingerprint) return place;
  throw new ConflictError('This idempotency key was already used for a different request.');
}

/** Records an exchange that another bot has already had, and queues both audits. */
export async function postExchange(
  context: ChatContext,
  owner: string,
  posting: Posting,
  findConversation: () => Promise<Conversation>,
): Promise<PostedExchange> {
  const { conversationId, position } = await placeFor(context, owner, posting, findConversation);
  const conversation = await context.store.find(conversationId);
  if (!conversation) throw missingConversation(conversationId);

  // The reply is already out, so there is nothing to block, and no reason to wait for a model's opinion.
  const signals = injectionSignals(posting.prompt);
  const screening = { result: signals.length > 0 ? 'warned' : 'clear', signals } as const;
  const injection = context.config.chat.injection.action === 'off' ? undefined : screening;
  if (injection?.result === 'warned') context.runtime.metrics.count('PromptInjections');

  const stored = await allEnded([
    storeMessage(context, conversation, { position, role: 'user', text: posting.prompt, injection }),
    storeMessage(context, conversation, {
      position: position + 1,
      role: 'assistant',
      text: posting.reply,
      model: posting.model,
    }),
  ]);
  const [prompt, reply] = await allEnded([
    submitAudit(context, conversation, stored[0]),
    submitAudit(context, conversation, stored[1]),
  ]);
  return { conversationId, prompt, reply };
}
