import type { ChatCompletionCreateParamsNonStreaming, ChatCompletionMessageParam } from 'openai/resources';
import { z } from 'zod';
import type { EntryOf } from '../../config/models.js';
import { RetryLater } from '../faults.js';
import { parseJson, type JsonObject } from '../find-json.js';
import { ALTERNATIVES, atAnswerWords, type Token } from '../logprobs.js';
import type { Prompt } from '../prompt.js';
import type { Reply } from '../reply.js';
import type { Access } from './access.js';
import { asText } from './endpoint-mapping.js';
import type { Completer } from './completer.js';
import { holdsCompletion, statedFault } from './http-faults.js';
import { fitsStrictMode, schemaName } from './schema-dialects.js';

const messageSchema = z.object({
  // Some compatible servers send a list of parts.
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
  refusal: z.string().nullish(),
  tool_calls: z
    .array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown().nonoptional() }) }))
    .nullish()
    .catch(null),
});

const candidateSchema = z.object({ token: z.string(), logprob: z.number() });

const tokenSchema = candidateSchema
  .extend({ top_logprobs: z.array(candidateSchema.nullable().catch(null)) })
  .transform(({ token, logprob, top_logprobs: top }): Token => {
    const alternatives = top.flatMap((it): Token['alternatives'] => (it ? [[it.token, it.logprob]] : []));
    const isAmongThem = alternatives.some(([other]) => other === token);
    return { token, alternatives: isAmongThem ? alternatives : [...alternatives, [token, logprob]] };
  });

/** Both a whole completion and one piece of a stream. */
const completionShape = z.object({
  model: z.string().nullish(),
  choices: z.array(
    z.object({
      message: messageSchema.nullish(),
      delta: messageSchema.nullish(),
      finish_reason: z.string().nullish(),
      logprobs: z
        .object({ content: z.array(tokenSchema) })
        .nullish()
        .catch(null),
    }),
  ),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish().catch(null),
});
const completionSchema = z.compile(completionShape);

class Transcript {
  finishReason: string | undefined;
  private text = '';
  private refusal = '';
  private origin: Pick<Reply, 'servedModel' | 'tokens' | 'toolCalls'> = {};

  /** Returns the text that this piece adds. */
  add({ model, choices: [choice], usage }: z.infer<typeof completionSchema>): string {
    const { content, refusal } = choice?.message ?? choice?.delta ?? {};
    const piece = Array.isArray(content) ? content.map(({ text }) => text ?? '').join('') : (content ?? '');
    this.text += piece;
    this.refusal += refusal ?? '';
    this.finishReason = choice?.finish_reason ?? this.finishReason;
    const calls = choice?.message?.tool_calls?.map((call) => call.function) ?? [];
    // Some compatible servers send the arguments as an object.
    if (calls.length > 0)
      this.origin.toolCalls = calls.map((it) => ({ ...it, arguments: asText(it.arguments) }));
    if (model) this.origin.servedModel = model;
    if (usage) this.origin.tokens = { input: usage.prompt_tokens, output: usage.completion_tokens };
    return piece;
  }

  toReply(): Reply {
    const { text, refusal, finishReason, origin } = this;
    if (refusal !== '') return { outcome: 'refused', text: refusal, ...origin };
    if (finishReason === 'content_filter') return { outcome: 'blocked', text: finishReason, ...origin };
    return { outcome: finishReason === 'length' ? 'truncated' : 'answered', text, ...origin };
  }
}

function messagesFor({ system, history, text, image, messages }: Prompt): ChatCompletionMessageParam[] {
  if (messages) return [...messages];
  // The picture goes first, as for every provider. With it last, a small model captions it and does not answer.
  const content = image && [
    { type: 'image_url' as const, image_url: { url: `data:${image.mediaType};base64,${image.base64}` } },
    { type: 'text' as const, text },
  ];
  return [
    ...(system === undefined ? [] : [{ role: 'system' as const, content: system }]),
    ...history.map((turn) => ({ role: turn.role, content: turn.text })),
    { role: 'user', content: content ?? text },
  ];
}

export function bodyFor(entry: EntryOf<'openai'>, prompt: Prompt): ChatCompletionCreateParamsNonStreaming {
  const { format } = prompt;
  const body: ChatCompletionCreateParamsNonStreaming = {
    model: entry.model,
    messages: messagesFor(prompt),
    store: false,
    temperature: entry.temperature,
    top_p: entry.topP,
    max_completion_tokens: entry.maxOutputTokens,
    ...(prompt.answerWords && { logprobs: true, top_logprobs: ALTERNATIVES }),
    response_format: format && {
      type: 'json_schema',
      json_schema: {
        name: schemaName(format.name),
        schema: format.schema,
        strict: fitsStrictMode(format.schema),
      },
    },
  };
  for (const [name, value] of Object.entries(entry.extraBody)) Reflect.set(body, name, value ?? undefined);
  return body;
}

const OUTPUT_LIMITS = ['max_tokens', 'max_completion_tokens'] as const;

/** A client's settings take the place of the configured ones, but for the model and the ceiling on output. */
function relayedBody(
  entry: EntryOf<'openai'>,
  prompt: Prompt,
  given: JsonObject,
): ChatCompletionCreateParamsNonStreaming {
  const body = bodyFor(entry, prompt);
  const limits = OUTPUT_LIMITS.some((name) => typeof given[name] === 'number') ? OUTPUT_LIMITS : [];
  const ceiling = entry.maxOutputTokens ?? Infinity;
  for (const [name, value] of Object.entries(given)) {
    if (name !== 'model' && value !== null) Reflect.set(body, name, value);
  }
  for (const name of limits) {
    const asked = given[name];
    Reflect.set(body, name, typeof asked === 'number' ? Math.min(asked, ceiling) : undefined);
  }
  return body;
}

function addressOf({ baseUrl = 'https://api.openai.com/v1', query }: Access): URL {
  const url = new URL(`${baseUrl.replace(/\/$/, '')}/chat/completions`);
  for (const [key, value] of Object.entries(query)) url.searchParams.set(key, value);
  return url;
}

/** A configured header takes the place of a usual one, and an empty value removes it. */
function headersOf({ apiKey, env, headers }: Access): Record<string, string> {
  const all = {
    accept: 'application/json',
    'content-type': 'application/json',
    authorization: apiKey === undefined ? '' : `Bearer ${apiKey}`,
    'openai-organization': env.OPENAI_ORG_ID ?? '',
    'openai-project': env.OPENAI_PROJECT_ID ?? '',
    ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== ''));
}

/** The SDK's client costs more than all the rest of a call, so only its types and its reader of streams are used. */
export function openAiCompleter(entry: EntryOf<'openai'>, access: Access): Completer {
  const { connection } = access;
  const [url, headers] = [addressOf(access), headersOf(access)];

  return async (prompt, { signal, onText, relay }) => {
    const body = relay ? relayedBody(entry, prompt, relay.body) : bodyFor(entry, prompt);
    const transcript = new Transcript();
    if (onText === undefined && relay?.body.stream !== true) {
      const { body: text } = await connection.post({ url, headers, body: JSON.stringify(body), signal });
      const fault = statedFault(connection.name, text, holdsCompletion);
      if (fault) throw fault;
      const json = parseJson(text);
      const completion = completionSchema.safeParse(json);
      if (!completion.success) return { outcome: text === '' ? 'empty' : 'malformed', text };
      transcript.add(completion.data);
      relay?.onPiece(json);
      const reply = transcript.toReply();
      const tokens = completion.data.choices[0]?.logprobs?.content ?? [];
      const logprobs = atAnswerWords(reply.text, tokens, prompt.answerWords);
      return logprobs ? { ...reply, logprobs } : reply;
    }

    const { Stream } = await import('openai/core/streaming');
    const streamOptions =
      entry.extraBody.stream_options === null ? undefined : { ...body.stream_options, include_usage: true };
    const streamed = JSON.stringify({ ...body, stream: true, stream_options: streamOptions });
    const response = await connection.postStreaming({ url, headers, body: streamed, signal });
    for await (const piece of Stream.fromSSEResponse(new Response(response.body), new AbortController())) {
      const text = transcript.add(completionSchema.parse(piece));
      if (text !== '') onText?.(text);
      relay?.onPiece(piece);
    }
    if (transcript.finishReason === undefined)
      throw new RetryLater(`${connection.name}: the stream ended early`);
    return transcript.toReply();
  };
}
