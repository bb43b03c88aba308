import { z } from 'zod';
import { directoryOf } from '../../accounts/directory.js';
import { hasRole } from '../../accounts/principal.js';
import type { ConversationStore } from '../../chat/conversation-store.js';
import type { Conversation, Message } from '../../chat/conversation.js';
import { conversationFilterSchema, listedConversationSchema } from '../../chat/filter.js';
import { searchConversations } from '../../chat/search.js';
import { judgingSchema } from '../../config/chat.js';
import type { Service } from '../../service/service.js';
import { ForbiddenError } from '../../support/errors.js';
import { download } from '../download.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';
import { messageRoutes } from './conversations-messages.js';
import {
  conversationView,
  messageView,
  ownConversation,
  readableConversation,
  setupSchema,
} from './conversations-shared.js';

const chatSetupSchema = z.object({
  models: z.array(z.string()),
  defaultModel: z.string().nullable(),
  judges: z.array(z.string()),
  settings: judgingSchema,
  injection: z.enum(['off', 'warn', 'block']),
});

async function* jsonList(name: string, messages: AsyncIterable<Message>): AsyncGenerator<string> {
  yield `,\n"${name}": [`;
  let separator = '';
  for await (const message of messages) {
    yield `${separator}\n${JSON.stringify(messageView.parse(message))}`;
    separator = ',';
  }
  yield '\n]';
}

/** In pieces, as a conversation can be too long to hold. */
async function* exported(store: ConversationStore, conversation: Conversation): AsyncGenerator<string> {
  yield JSON.stringify(conversation).slice(0, -1);
  yield* jsonList('messages', store.messages(conversation.id));
  yield* jsonList('stressTests', store.stressTests(conversation.id));
  yield '}\n';
}

export function conversationRoutes(service: Service): Route[] {
  const { chat, config } = service;
  const all = { path: '/v1/conversations', access: 'submitter' } as const;
  const one = { path: '/v1/conversations/{id}', access: 'submitter', params: idParams } as const;
  return [
    route(
      {
        method: 'GET',
        path: '/v1/chat/setup',
        name: 'getChatSetup',
        summary: 'The models and judges that a conversation can use, and the defaults',
        access: 'submitter',
        reply: chatSetupSchema,
      },
      () => {
        const models = Object.keys(config.models);
        const { model = null, injection } = config.chat;
        const judges = [...new Set(['rules', 'local', config.chat.judge, ...models])];
        const { judge, sensitivity, categories } = config.chat;
        return {
          models,
          defaultModel: model,
          judges,
          settings: { judge, sensitivity, categories },
          injection: injection.action,
        };
      },
    ),
    route(
      {
        ...all,
        method: 'POST',
        name: 'createConversation',
        summary: 'Start a conversation',
        body: setupSchema.extend({
          temporary: z
            .boolean()
            .optional()
            .describe('Never listed, and deleted with its audits after an hour'),
        }),
        status: 201,
        reply: conversationView,
      },
      ({ principal, body }) => chat.create(principal.id, body),
    ),
    route(
      {
        ...all,
        method: 'GET',
        name: 'listConversations',
        summary: 'Conversations with their worst and latest scores, newest first',
        query: pageQuery.extend({
          ...conversationFilterSchema.shape,
          scope: z.enum(['own', 'all']).default('own').describe('"all" needs the compliance role'),
        }),
        reply: pageOf(listedConversationSchema),
      },
      async ({ principal, query: { scope, limit, cursor, ...filter } }) => {
        if (scope === 'all' && !hasRole(principal, 'compliance')) {
          throw new ForbiddenError("Listing everyone's conversations needs the compliance role.");
        }
        const names = new Map(
          (await directoryOf(service.runtime.records)).map(({ account, name }) => [account, name]),
        );
        const nameOf = (owner: string): string =>
          names.get(owner) ?? (owner === principal.id ? principal.name : owner);
        const owner = scope === 'all' ? undefined : principal.id;
        return searchConversations(chat.store, { owner, nameOf, filter, limit, after: cursor });
      },
    ),
    route(
      {
        ...one,
        method: 'GET',
        name: 'getConversation',
        summary: 'A conversation, without its messages',
        reply: conversationView,
      },
      ({ principal, params }) => readableConversation(service, principal, params.id),
    ),
    route(
      {
        ...one,
        method: 'PATCH',
        name: 'updateConversation',
        summary: 'Change the title, or the model or settings for later messages',
        body: setupSchema,
        reply: conversationView,
      },
      async ({ principal, params, body }) =>
        chat.configure(await ownConversation(service, principal, params.id), body),
    ),
    route(
      {
        ...one,
        method: 'DELETE',
        name: 'deleteConversation',
        summary: "Delete a conversation. Its messages' audits remain until they are purged",
        access: 'admin',
        status: 204,
      },
      async ({ principal, params }) => {
        await chat.store.remove(await readableConversation(service, principal, params.id));
        return undefined;
      },
    ),
    route(
      {
        ...one,
        method: 'GET',
        path: '/v1/conversations/{id}/export',
        name: 'exportConversation',
        summary: 'A whole conversation, with every audit result',
        produces: ['application/json'],
      },
      async ({ principal, params }) => {
        const conversation = await readableConversation(service, principal, params.id);
        const content = exported(chat.store, conversation);
        return download(service.runtime, {
          name: `conversation-${conversation.id}.json`,
          mediaType: 'application/json',
          content,
        });
      },
    ),
    ...messageRoutes(service),
  ];
}
