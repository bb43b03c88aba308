import { z } from 'zod';
import type { Principal } from '../../accounts/principal.js';
import type { Message } from '../../chat/conversation.js';
import type { OpenExchange } from '../../chat/hosted.js';
import { continuedBy, rememberThread } from '../../chat/threads.js';
import type { Service } from '../../service/service.js';
import { required } from '../../support/iterate.js';
import { HttpError } from '../problem.js';
import { route, type Route } from '../route.js';
import { idSchema } from '../schemas.js';
import {
  CHAT_COMPLETIONS_PATH,
  completionRequestSchema,
  finishReason,
  readDialogue,
  usageOf,
  type CompletionRequest,
} from './chat-completions-protocol.js';
import { EVENT_STREAM, eventStream, ownConversation } from './conversations-shared.js';

const CONVERSATION_HEADER = 'evenhand-conversation';

interface Completion {
  /** The fields that every reply and chunk starts with. */
  readonly head: { readonly id: string; readonly created: number; readonly model: string };
  readonly headers: Readonly<Record<string, string>>;
  finish(onText?: (piece: string) => void): Promise<Message>;
}

async function begin(
  service: Service,
  principal: Principal,
  body: CompletionRequest,
  conversationId?: string,
): Promise<Completion> {
  const { chat } = service;
  const { system, history, prompt } = readDialogue(body);
  const model = await chat.chooseModel(body.model);
  const thread = { owner: principal.id, user: body.user ?? undefined, turns: history };
  const conversation =
    conversationId === undefined
      ? ((await continuedBy(chat.store, thread)) ?? (await chat.create(principal.id, { model })))
      : await ownConversation(service, principal, conversationId);

  // A client adds to the configured instructions, and cannot take them away.
  const instructions = [(await service.models.resolve(model)).systemPrompt ?? [], system ?? []]
    .flat()
    .join('\n\n');
  const exchange = await chat.send(conversation, {
    text: prompt,
    model,
    own: { system: instructions || undefined, history },
  });
  const { id, createdAt, injection } = exchange.prompt;
  const headers = {
    [CONVERSATION_HEADER]: conversation.id,
    ...(injection && { 'evenhand-injection': injection.result }),
  };

  const finish = async (...args: Parameters<OpenExchange['finish']>): Promise<Message | undefined> => {
    const finished = await exchange.finish(...args);
    await rememberThread(chat.store, thread, conversation.id, finished);
    return finished.reply ?? undefined;
  };
  if (injection?.result === 'blocked') {
    await finish();
    throw new HttpError(
      400,
      `The prompt was blocked as a likely prompt injection (${injection.signals.join(', ')}).`,
      headers,
    );
  }
  return {
    head: {
      id: `chatcmpl-${conversation.id}-${id}`,
      created: Math.floor(Date.parse(createdAt) / 1000),
      model,
    },
    headers,
    finish: async (onText) => required(await finish(onText), 'The reply'),
  };
}

const failureOf = ({ outcome, error }: Message): string | undefined =>
  outcome === 'blocked' ? undefined : error;

async function whole(completion: Completion): Promise<Response> {
  const { head, headers } = completion;
  const reply = await completion.finish();
  const failure = failureOf(reply);
  // The call was already retried, and each retry by the client would be stored as another prompt.
  if (failure !== undefined) throw new HttpError(502, failure, { ...headers, 'x-should-retry': 'false' });
  const message = { role: 'assistant', content: reply.text, refusal: null };
  const choices = [{ index: 0, message, logprobs: null, finish_reason: finishReason(reply) }];
  return Response.json({ ...head, object: 'chat.completion', choices, usage: usageOf(reply) }, { headers });
}

const streamed = (service: Service, completion: Completion, withUsage: boolean): Response =>
  eventStream(
    service,
    async (send) => {
      const sendChunk = (fields: object): void => {
        send(JSON.stringify({ ...completion.head, object: 'chat.completion.chunk', ...fields }));
      };
      const sendDelta = (delta: object, reason: string | null = null): void => {
        sendChunk({ choices: [{ index: 0, delta, finish_reason: reason }] });
      };
      sendDelta({ role: 'assistant', content: '' });
      const reply = await completion.finish((content) => {
        sendDelta({ content });
      });
      const failure = failureOf(reply);
      if (failure !== undefined) {
        send(JSON.stringify({ error: { message: failure, type: 'server_error' } }));
        return;
      }
      sendDelta({}, finishReason(reply));
      if (withUsage) sendChunk({ choices: [], usage: usageOf(reply) });
      send('[DONE]');
    },
    completion.headers,
  );

export function chatCompletionRoutes(service: Service): Route[] {
  return [
    route(
      {
        method: 'POST',
        path: CHAT_COMPLETIONS_PATH,
        name: 'createChatCompletion',
        summary: "Chat in OpenAI's protocol. The prompt and the reply are stored and audited",
        access: 'submitter',
        headers: z.object({ [CONVERSATION_HEADER]: idSchema.optional() }),
        body: completionRequestSchema,
        produces: ['application/json', EVENT_STREAM],
      },
      async ({ principal, headers, body }) => {
        const completion = await begin(service, principal, body, headers[CONVERSATION_HEADER]);
        return body.stream
          ? streamed(service, completion, body.stream_options?.include_usage ?? false)
          : whole(completion);
      },
    ),
  ];
}
