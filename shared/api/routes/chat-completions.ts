import { z } from 'zod';
import type { Principal } from '../../accounts/principal.js';
import type { Message } from '../../chat/conversation.js';
import type { Exchange, OpenExchange } from '../../chat/hosted.js';
import { continuedBy, rememberThread } from '../../chat/threads.js';
import { takesRelay } from '../../models/takes-relay.js';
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
  requireTextOnly,
  usageOf,
  withInstructions,
  type CompletionRequest,
} from './chat-completions-protocol.js';
import { ownConversation } from './conversations-shared.js';
import { EVENT_STREAM, eventStream } from './event-stream.js';

const CONVERSATION_HEADER = 'evenhand-conversation';
const MOST_IGNORED = 30;

/** What a client is sent: a whole completion or a chunk, but for the fields that they all start with. */
type Send = (fields: Record<string, unknown>) => void;

interface Completion {
  readonly head: { readonly id: string; readonly created: number; readonly model: string };
  readonly headers: Readonly<Record<string, string>>;
  /** Resolves to why the reply failed, if it did. */
  finish(send: Send): Promise<string | undefined>;
}

const failureOf = ({ outcome, error }: Message): string | undefined =>
  outcome === 'blocked' ? undefined : error;

const chunkOf = (delta: object, reason: string | null = null): Parameters<Send>[0] => ({
  choices: [{ index: 0, delta, finish_reason: reason }],
});

/** Ends a reply that did not come in OpenAI's protocol. */
function sendEnding(reply: Message, { stream }: CompletionRequest, send: Send): void {
  if (failureOf(reply) !== undefined) return;
  const [reason, usage] = [finishReason(reply), usageOf(reply)];
  if (stream) {
    send(chunkOf({ role: 'assistant' }, reason));
    send({ choices: [], usage });
    return;
  }
  const message = { role: 'assistant', content: reply.text, refusal: null };
  send({ choices: [{ index: 0, message, logprobs: null, finish_reason: reason }], usage });
}

async function answerInText(exchange: OpenExchange, body: CompletionRequest, send: Send): Promise<Exchange> {
  const onText = (content: string): void => {
    send(chunkOf({ content }));
  };
  if (body.stream) send(chunkOf({ role: 'assistant', content: '' }));
  const finished = await exchange.finish(body.stream ? onText : undefined);
  if (finished.reply) sendEnding(finished.reply, body, send);
  return finished;
}

async function answerByRelay(exchange: OpenExchange, body: CompletionRequest, send: Send): Promise<Exchange> {
  const progress = { hasSent: false };
  const finished = await exchange.relay(body, (piece) => {
    progress.hasSent = true;
    send(piece);
  });
  // A provider's filter may turn a prompt away with an error, and no completion.
  if (finished.reply && !progress.hasSent) sendEnding(finished.reply, body, send);
  return finished;
}

async function begin(
  service: Service,
  principal: Principal,
  body: CompletionRequest,
  conversationId?: string,
): Promise<Completion> {
  const { chat, config } = service;
  const dialogue = readDialogue(body);
  const { system, history, prompt, fromTools } = dialogue;
  const model = await chat.chooseModel(body.model);
  const isRelayed = takesRelay(model, config.models);
  const ignored = isRelayed ? [] : requireTextOnly(body, dialogue);
  const thread = { owner: principal.id, user: body.user ?? undefined, turns: history };
  const conversation =
    conversationId === undefined
      ? ((await continuedBy(chat.store, thread)) ?? (await chat.create(principal.id, { model })))
      : await ownConversation(service, principal, conversationId);

  const { systemPrompt } = await service.models.resolve(model);
  const own = { system: [systemPrompt ?? [], system].flat().join('\n\n') || undefined, history };
  const exchange = await chat.send(conversation, { text: prompt, model, fromTools, own });
  const { id, createdAt, injection } = exchange.prompt;
  const headers = {
    [CONVERSATION_HEADER]: conversation.id,
    ...(injection && { 'evenhand-injection': injection.result }),
    ...(ignored.length > 0 && { 'evenhand-ignored': ignored.slice(0, MOST_IGNORED).join(', ') }),
  };
  if (injection?.result === 'blocked') {
    await rememberThread(chat.store, thread, conversation.id, await exchange.finish());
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
    async finish(send) {
      const finished = await (isRelayed
        ? answerByRelay(exchange, withInstructions(body, systemPrompt), send)
        : answerInText(exchange, body, send));
      await rememberThread(chat.store, thread, conversation.id, finished);
      return failureOf(required(finished.reply ?? undefined, 'The reply'));
    },
  };
}

async function whole(completion: Completion): Promise<Response> {
  const { head, headers } = completion;
  const reply = {};
  const failure = await completion.finish((fields) => Object.assign(reply, fields));
  // The call was already retried, and each retry by the client would be stored as another prompt.
  if (failure !== undefined) throw new HttpError(502, failure, { ...headers, 'x-should-retry': 'false' });
  return Response.json({ ...reply, ...head, object: 'chat.completion' }, { headers });
}

const streamed = (service: Service, completion: Completion, withUsage: boolean): Response =>
  eventStream(
    service,
    async (send) => {
      const failure = await completion.finish((fields) => {
        // The model is always asked for its usage, and a client that was not expecting it would find no choice.
        const isOnlyUsage = Array.isArray(fields.choices) && fields.choices.length === 0 && 'usage' in fields;
        if (withUsage || !isOnlyUsage) {
          send(JSON.stringify({ ...fields, ...completion.head, object: 'chat.completion.chunk' }));
        }
      });
      send(
        failure === undefined
          ? '[DONE]'
          : JSON.stringify({ error: { message: failure, type: 'server_error' } }),
      );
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
