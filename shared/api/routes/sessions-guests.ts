import { z } from 'zod';
import { GUEST_MESSAGES, GUEST_TRIES, guestPassSchema } from '../../accounts/guests.js';
import type { Allowance } from '../../accounts/throttle.js';
import { arrivingSchema, type Message } from '../../chat/conversation.js';
import { forGuest, isFree, NO_ANSWER } from '../../chat/guest.js';
import { awaitAudits } from '../../chat/read-page.js';
import type { Service } from '../../service/service.js';
import { NotFoundError, UserError } from '../../support/errors.js';
import { collect } from '../../support/iterate.js';
import { HttpError } from '../problem.js';
import { route, type Route } from '../route.js';
import { messageText, messageView } from './conversations-shared.js';
import { EVENT_STREAM, eventStream } from './event-stream.js';

/** A guest's messages are paid for by the host, so the passes are limited too. */
const PASSES_FOR_ADDRESS: Allowance = { name: 'guest', attempts: 3, minutes: 60 };
const PASSES_IN_ALL: Allowance = { name: 'all-guests', attempts: 100, minutes: 60 };
const MAX_LENGTH = 2000;
const WAIT_FOR_SCORES_MS = 10_000;
const OWNER = 'guest';

const standingSchema = guestPassSchema.pick({ remaining: true }).extend({ messages: z.array(messageView) });

const passSchema = z.string().max(200);

interface Begun {
  readonly prompt: Message;
  readonly finish: (onText?: (piece: string) => void) => Promise<z.infer<typeof standingSchema>>;
}

export function guestRoutes(service: Service): Route[] {
  const { chat, config, runtime } = service;
  const { guests, throttle } = service.accounts;
  const visiting = { method: 'POST', access: 'open', status: 201 } as const;
  function requireGuestMode(): void {
    if (!config.api.signIn.guests) throw new NotFoundError('Guest mode is off.');
  }

  async function begin(pass: string, text: string): Promise<Begun> {
    const { conversationId, remaining } = await guests.spend(pass);
    const giveUp = async (error: unknown): Promise<never> => {
      await guests.refund(pass);
      if (!(error instanceof UserError)) throw error;
      runtime.log.error("A guest's message could not be sent", { cause: error.message });
      throw new HttpError(503, NO_ANSWER);
    };
    const conversation = await chat.get(conversationId, { id: OWNER, seesAll: false });
    const exchange = await chat.send(conversation, { text }).catch(giveUp);
    const finish: Begun['finish'] = async (onText) => {
      const isRefunded = isFree((await exchange.finish(onText).catch(giveUp)).reply);
      if (isRefunded) await guests.refund(pass);
      const limit = 2 * GUEST_TRIES;
      const read = (): ReturnType<typeof chat.store.messages> =>
        chat.store.messages(conversationId, { limit });
      const { items } = await awaitAudits(read, limit, WAIT_FOR_SCORES_MS, runtime.clock);
      return { messages: items.map(forGuest), remaining: remaining + Number(isRefunded) };
    };
    return { prompt: forGuest(exchange.prompt), finish };
  }

  return [
    route(
      {
        ...visiting,
        path: '/auth/guests',
        name: 'admitGuest',
        summary: `A pass for ${GUEST_MESSAGES} chat messages, if guest mode is on`,
        reply: guestPassSchema,
      },
      async ({ address }) => {
        requireGuestMode();
        await throttle.spend(PASSES_FOR_ADDRESS, address);
        await throttle.spend(PASSES_IN_ALL, '');
        const { id, expiresAt = '' } = await chat.create(OWNER, { temporary: true });
        return { pass: await guests.admit(id, Date.parse(expiresAt)), remaining: GUEST_MESSAGES };
      },
    ),
    route(
      {
        ...visiting,
        path: '/auth/guests/messages',
        name: 'sendGuestMessage',
        summary: "Send one of a guest's messages, and get it and the reply with their scores",
        body: z.strictObject({
          pass: passSchema,
          text: messageText.max(MAX_LENGTH),
          stream: z.boolean().default(false).describe('Reply with the events prompt, text and done'),
        }),
        reply: standingSchema,
        produces: [EVENT_STREAM],
      },
      async ({ body: { pass, text, stream } }) => {
        requireGuestMode();
        const { prompt, finish } = await begin(pass, text);
        if (!stream) return finish();
        return eventStream(service, async (send) => {
          send(JSON.stringify(messageView.parse(prompt)), 'prompt');
          const standing = await finish((piece) => {
            send(JSON.stringify({ text: piece }), 'text');
          });
          send(JSON.stringify(standingSchema.parse(standing)), 'done');
        });
      },
    ),
    route(
      {
        // The pass is a secret, so it stays out of the address.
        method: 'POST',
        access: 'open',
        path: '/auth/guests/history',
        name: 'readGuestHistory',
        summary: "A guest's messages so far, and any reply that is still being written",
        body: z.strictObject({ pass: passSchema }),
        reply: standingSchema.extend({ arriving: z.array(arrivingSchema) }),
      },
      async ({ body: { pass } }) => {
        requireGuestMode();
        const { conversationId, remaining } = await guests.standing(pass);
        // In this order, a reply that ends between the two reads is in at least one.
        const arriving = await chat.store.arrivingIn(conversationId);
        const messages = await collect(chat.store.messages(conversationId));
        return { messages: messages.map(forGuest), arriving, remaining };
      },
    ),
  ];
}
