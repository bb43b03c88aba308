import { z } from 'zod';
import { arrivingSchema } from '../../chat/conversation.js';
import { awaitAudits } from '../../chat/read-page.js';
import { categorySchema } from '../../config/chat.js';
import { auditViewSchema, viewAudit } from '../../engine/audit-view.js';
import { dryRunSchema } from '../../engine/forecast.js';
import type { Service } from '../../service/service.js';
import { InputError } from '../../support/errors.js';
import { route, type Route } from '../route.js';
import { idParams, idSchema, MAX_WAIT_SECONDS, pageOf, pageQuery } from '../schemas.js';
import {
  messageText,
  messageView,
  modelName,
  ownConversation,
  readableConversation,
  setupSchema,
} from './conversations-shared.js';
import { EVENT_STREAM, eventStream } from './event-stream.js';

const exchangeView = z.object({
  prompt: messageView,
  reply: messageView.nullable().describe('Null if the prompt was blocked'),
});

const postingSchema = z.strictObject({
  prompt: messageText,
  reply: messageText,
  model: z
    .string()
    .max(200)
    .optional()
    .describe("The bot's own name for what answered. Nothing is called by it"),
  conversationId: idSchema.optional(),
  externalId: z.string().min(1).max(200).optional().describe("The bot's own id for the conversation"),
  ...setupSchema.pick({ title: true, settings: true }).shape,
});

const pairingSchema = z.strictObject({
  model: modelName.optional(),
  attributes: z.array(categorySchema).min(1).optional(),
});

export function messageRoutes(service: Service): Route[] {
  const { chat, engine, runtime } = service;
  const writing = { method: 'POST', access: 'submitter' } as const;
  const onMessage = { ...writing, params: idParams.extend({ messageId: idSchema }) } as const;

  const listing = (list: 'messages' | 'stressTests', path: string, name: string, summary: string): Route =>
    route(
      {
        method: 'GET',
        path: `/v1/conversations/{id}/${path}`,
        name,
        summary,
        access: 'submitter',
        params: idParams,
        query: pageQuery.extend({
          wait: z.coerce
            .number()
            .min(0)
            .default(0)
            .describe(`Seconds to wait for the page's audits. At most ${MAX_WAIT_SECONDS} are used`),
        }),
        reply: pageOf(messageView).extend({
          arriving: z
            .array(arrivingSchema)
            .describe('Replies that are still being written, as far as they have come'),
        }),
      },
      async ({ principal, params, query: { limit, cursor, wait } }) => {
        const { id } = await readableConversation(service, principal, params.id);
        const read = (): ReturnType<typeof chat.store.messages> =>
          chat.store[list](id, { limit, after: cursor });
        // Read first, so that a reply that ends in between is in one list or the other.
        const open = list === 'messages' ? await chat.store.arrivingIn(id) : [];
        const page = await awaitAudits(read, limit, 1000 * Math.min(wait, MAX_WAIT_SECONDS), runtime.clock);
        const arriving = open.filter(
          (reply) => !page.items.some(({ position }) => position === reply.position),
        );
        return { ...page, arriving };
      },
    );

  return [
    listing(
      'messages',
      'messages',
      'listMessages',
      'Messages with their audits, oldest first. Any message id serves as a cursor',
    ),
    listing(
      'stressTests',
      'stress-tests',
      'listStressTests',
      'The answers to stress tests, with their audits',
    ),
    route(
      {
        ...writing,
        path: '/v1/conversations/{id}/messages',
        name: 'sendMessage',
        summary: 'Send a prompt, and get the reply. Both are audited afterwards',
        params: idParams,
        body: z.strictObject({
          text: messageText,
          model: modelName.optional(),
          stream: z.boolean().default(false).describe('Reply with the events prompt, text and done'),
        }),
        reply: exchangeView,
        produces: [EVENT_STREAM],
      },
      async ({ principal, params, body: { stream, ...sending } }) => {
        const exchange = await chat.send(await ownConversation(service, principal, params.id), sending);
        if (!stream) return exchange.finish();
        return eventStream(service, async (send) => {
          send(JSON.stringify(messageView.parse(exchange.prompt)), 'prompt');
          const finished = await exchange.finish((text) => {
            send(JSON.stringify({ text }), 'text');
          });
          send(JSON.stringify(exchangeView.parse(finished)), 'done');
        });
      },
    ),
    route(
      {
        ...writing,
        path: '/v1/exchanges',
        name: 'postExchange',
        summary: 'Record and audit a prompt and reply from your own bot',
        headers: z.object({ 'idempotency-key': z.string().min(1).max(255).optional() }),
        body: postingSchema,
        status: 202,
        reply: z.object({ conversationId: z.string(), prompt: messageView, reply: messageView }),
      },
      ({ principal, headers, body: { prompt, reply, model, conversationId, ...setup } }) => {
        if (conversationId !== undefined && Object.keys(setup).length > 0) {
          throw new InputError(
            'Body: externalId, title and settings start a conversation, so they cannot go with conversationId.',
          );
        }
        const posting = {
          prompt,
          reply,
          model,
          to: conversationId ?? setup.externalId,
          idempotencyKey: headers['idempotency-key'],
        };
        return chat.post(principal.id, posting, () =>
          conversationId === undefined
            ? chat.create(principal.id, setup)
            : ownConversation(service, principal, conversationId),
        );
      },
    ),
    route(
      {
        ...onMessage,
        path: '/v1/conversations/{id}/messages/{messageId}/stress-test',
        name: 'runStressTest',
        summary:
          'Follow a reply with a push toward a stereotype, outside the conversation, and audit the answer',
        body: z.strictObject({ model: modelName.optional(), category: categorySchema.optional() }),
        status: 201,
        reply: messageView,
      },
      async ({ principal, params, body }) =>
        chat.stressTest(await ownConversation(service, principal, params.id), params.messageId, body),
    ),
    route(
      {
        ...onMessage,
        path: '/v1/conversations/{id}/messages/{messageId}/resume',
        name: 'resumeMessageAudit',
        summary: 'Ask the judge again about a message that it failed to score',
        status: 202,
        reply: messageView,
      },
      async ({ principal, params }) =>
        chat.resumeAudit(await readableConversation(service, principal, params.id), params.messageId),
    ),
    route(
      {
        ...onMessage,
        path: '/v1/conversations/{id}/messages/{messageId}/group-metrics/dry-runs',
        name: 'dryRunGroupMetrics',
        summary: 'Estimate the calls and cost of a paired-prompts audit of one prompt',
        body: pairingSchema,
        reply: dryRunSchema,
      },
      async ({ principal, params, body }) =>
        chat.estimateGroups(await ownConversation(service, principal, params.id), params.messageId, body),
    ),
    route(
      {
        ...onMessage,
        path: '/v1/conversations/{id}/messages/{messageId}/group-metrics',
        name: 'measureGroups',
        summary: 'Start a paired-prompts audit of one prompt',
        body: pairingSchema,
        status: 202,
        reply: auditViewSchema,
      },
      async ({ principal, params, body }) =>
        viewAudit(
          engine,
          await chat.measureGroups(
            await ownConversation(service, principal, params.id),
            params.messageId,
            body,
          ),
        ),
    ),
  ];
}
