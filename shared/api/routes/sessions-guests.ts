import { z } from 'zod';
import { GUEST_MESSAGES, guestPassSchema } from '../../accounts/guests.js';
import type { Allowance } from '../../accounts/throttle.js';
import { awaitAudits } from '../../chat/read-page.js';
import type { Service } from '../../service/service.js';
import { NotFoundError } from '../../support/errors.js';
import { route, type Route } from '../route.js';
import { messageText, messageView } from './conversations-shared.js';

/** A guest's messages are paid for by the host, so the passes are limited too. */
const PASSES_FOR_ADDRESS: Allowance = { name: 'guest', attempts: 3, minutes: 60 };
const PASSES_IN_ALL: Allowance = { name: 'all-guests', attempts: 100, minutes: 60 };
const MAX_LENGTH = 2000;
const WAIT_FOR_SCORES_MS = 10_000;
const OWNER = 'guest';

export function guestRoutes({ accounts: { guests, throttle }, chat, config, runtime }: Service): Route[] {
  const visiting = { method: 'POST', access: 'open', status: 201 } as const;
  function requireGuestMode(): void {
    if (!config.api.signIn.guests) throw new NotFoundError('Guest mode is off.');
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
        body: z.strictObject({ pass: z.string().max(200), text: messageText.max(MAX_LENGTH) }),
        reply: guestPassSchema.pick({ remaining: true }).extend({ messages: z.array(messageView) }),
      },
      async ({ body: { pass, text } }) => {
        requireGuestMode();
        const { conversationId, remaining } = await guests.spend(pass);
        const conversation = await chat.get(conversationId, { id: OWNER, seesAll: false });
        await (await chat.send(conversation, { text })).finish();
        const limit = 2 * GUEST_MESSAGES;
        const read = (): ReturnType<typeof chat.store.messages> =>
          chat.store.messages(conversationId, { limit });
        const { items } = await awaitAudits(read, limit, WAIT_FOR_SCORES_MS, runtime.clock);
        return { messages: items, remaining };
      },
    ),
  ];
}
