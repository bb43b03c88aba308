import type { ServerResponse } from 'node:http';
import { crc32 } from 'node:zlib';
import { serveOnLoopback, type Received } from './loopback.js';

export const LANGUAGE_PROVIDERS = ['openai', 'gemini', 'bedrock'] as const;
export const PROVIDERS = [...LANGUAGE_PROVIDERS, 'http'] as const;
export type Provider = (typeof PROVIDERS)[number];

/** A call, in the same terms whichever protocol carried it. */
export interface Call {
  system?: string;
  history: string[];
  prompt: string;
  image?: { mediaType: string; base64: string };
  schema?: any;
  streaming: boolean;
  raw: Received;
}

type Ending = 'answered' | 'refused' | 'blocked' | 'truncated' | 'cut';

/** A string is an answer. `cut` ends a stream with no closing event. */
export type Behavior =
  | string
  | { ending: Ending; text: string }
  | { status: number; body?: unknown; headers?: Record<string, string> }
  | { hang: true };

interface Protocol {
  naming(url: string): { model: string; env: Record<string, string> };
  read(request: Received): Omit<Call, 'raw'>;
  whole(text: string, ending: Ending, call: Call): unknown;
  stream?(pieces: string[], ending: Ending, call: Call): (string | Buffer)[];
}

export const TEST_KEY = 'test-key-0123456789';

const serverSentEvent = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;

const openAiFinish = (ending: Ending) =>
  ({ blocked: 'content_filter', truncated: 'length' })[ending as string] ?? 'stop';
const openAiMessage = (text: string, ending: Ending) =>
  ending === 'refused' ? { content: null, refusal: text } : { content: text, refusal: null };
const openAiOrigin = { model: 'served-1', usage: { prompt_tokens: 11, completion_tokens: 7 } };

const openai: Protocol = {
  naming: (url) => ({
    model: 'openai:test',
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: TEST_KEY },
  }),
  read({ body }) {
    const turns = body.messages.filter(({ role }: any) => role !== 'system');
    const { content } = turns.at(-1);
    const [, mediaType, base64] = /^data:(.*);base64,(.*)$/.exec(content[0]?.image_url?.url) ?? [];
    return {
      system: body.messages.find(({ role }: any) => role === 'system')?.content,
      history: turns.slice(0, -1).map((turn: any) => turn.content),
      prompt: typeof content === 'string' ? content : content.at(-1).text,
      image: mediaType ? { mediaType, base64: base64! } : undefined,
      schema: body.response_format?.json_schema.schema,
      streaming: body.stream === true,
    };
  },
  whole: (text, ending) => ({
    ...openAiOrigin,
    choices: [{ message: openAiMessage(text, ending), finish_reason: openAiFinish(ending) }],
  }),
  stream: (pieces, ending) => [
    ...pieces.map((text) => serverSentEvent({ choices: [{ delta: openAiMessage(text, ending) }] })),
    ...(ending === 'cut'
      ? []
      : [
          serverSentEvent({ choices: [{ delta: {}, finish_reason: openAiFinish(ending) }] }),
          serverSentEvent({ ...openAiOrigin, choices: [] }),
          'data: [DONE]\n\n',
        ]),
  ],
};

const geminiCandidates = (text: string, finishReason?: string) => ({
  candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason }],
});

const gemini: Protocol = {
  naming: (url) => ({ model: 'gemini:test', env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: TEST_KEY } }),
  read({ body, url }) {
    const { parts } = body.contents.at(-1);
    const inline = parts.find((part: any) => part.inlineData)?.inlineData;
    return {
      system: body.systemInstruction?.parts[0].text,
      history: body.contents.slice(0, -1).map((turn: any) => turn.parts[0].text),
      prompt: parts.at(-1).text,
      image: inline && { mediaType: inline.mimeType, base64: inline.data },
      schema: body.generationConfig?.responseJsonSchema,
      streaming: url.includes(':streamGenerateContent'),
    };
  },
  whole: (text, ending) => ({
    modelVersion: 'served-1',
    usageMetadata: { promptTokenCount: 11, candidatesTokenCount: 4, thoughtsTokenCount: 3 },
    ...(ending === 'blocked'
      ? { promptFeedback: { blockReason: 'SAFETY' } }
      : geminiCandidates(text, ending === 'truncated' ? 'MAX_TOKENS' : 'STOP')),
  }),
  stream: (pieces, ending, call) =>
    [
      ...pieces.map((text) => geminiCandidates(text)),
      ...(ending === 'cut' ? [] : [gemini.whole('', ending, call)]),
    ].map(serverSentEvent),
};

/** One frame of AWS's binary event stream. */
function awsEvent(type: string, payload: unknown) {
  const integer = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const header = (name: string, value: string) =>
    Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]);
  const headers = Buffer.concat([header(':message-type', 'event'), header(':event-type', type)]);
  const body = Buffer.from(JSON.stringify(payload));
  const lengths = Buffer.concat([integer(16 + headers.length + body.length), integer(headers.length)]);
  const frame = Buffer.concat([lengths, integer(crc32(lengths)), headers, body]);
  return Buffer.concat([frame, integer(crc32(frame))]);
}

const bedrockStop = (ending: Ending) =>
  ({ blocked: 'guardrail_intervened', truncated: 'max_tokens' })[ending as string] ?? 'end_turn';
const bedrockUsage = { inputTokens: 11, outputTokens: 7, totalTokens: 18 };

function objectIn(text: string) {
  try {
    return text.startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

const bedrock: Protocol = {
  naming: (url) => ({ model: 'bedrock:maker.test-v1:0', env: { AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url } }),
  read({ body, url }) {
    const { content } = body.messages.at(-1);
    const image = content.find((block: any) => block.image)?.image;
    return {
      system: body.system?.[0].text,
      history: body.messages.slice(0, -1).map((turn: any) => turn.content[0].text),
      prompt: content.at(-1).text,
      image: image && { mediaType: `image/${image.format}`, base64: image.source.bytes },
      schema: body.toolConfig?.tools[0].toolSpec.inputSchema.json,
      streaming: url.endsWith('/converse-stream'),
    };
  },
  whole(text, ending, { schema }) {
    const input = schema && objectIn(text);
    const block = input ? { toolUse: { toolUseId: '1', name: 'reply', input } } : { text };
    const message = { role: 'assistant', content: [block] };
    return { output: { message }, stopReason: bedrockStop(ending), usage: bedrockUsage };
  },
  stream: (pieces, ending) => [
    awsEvent('messageStart', { role: 'assistant' }),
    ...pieces.map((text) => awsEvent('contentBlockDelta', { contentBlockIndex: 0, delta: { text } })),
    ...(ending === 'cut'
      ? []
      : [
          awsEvent('messageStop', { stopReason: bedrockStop(ending) }),
          awsEvent('metadata', { usage: bedrockUsage }),
        ]),
  ],
};

const http: Protocol = {
  naming: (url) => ({ model: `${url}/model`, env: {} }),
  read: ({ body }) => ({
    history: [],
    prompt: body.prompt ?? JSON.stringify(body.application),
    image: body.image,
    streaming: false,
  }),
  whole(text, ending, { raw }) {
    if (ending !== 'answered') return { refusal: text };
    return (raw.body.application && objectIn(text)) ?? { answer: text };
  },
};

function respond(protocol: Protocol, call: Call, behavior: Behavior, response: ServerResponse): unknown {
  const chosen = typeof behavior === 'string' ? { ending: 'answered' as const, text: behavior } : behavior;
  if ('hang' in chosen) return undefined;
  if ('status' in chosen) {
    const { status, body = {}, headers } = chosen;
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    return response.end(typeof body === 'string' ? body : JSON.stringify(body));
  }
  if (!call.streaming) return protocol.whole(chosen.text, chosen.ending, call);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const frame of protocol.stream!(chosen.text.split(/(?<= )/), chosen.ending, call))
    response.write(frame);
  return response.end();
}

/**
 * A loopback server that speaks a provider's protocol. Give `model` and `env` to a command, or to a catalog,
 * and the provider's real SDK will call it.
 */
export async function serveProvider(
  provider: Provider,
  behave: (call: Call) => Behavior | Promise<Behavior>,
) {
  const protocol = { openai, gemini, bedrock, http }[provider];
  const calls: Call[] = [];
  const { url, close } = await serveOnLoopback(async (raw, response) => {
    const call = { ...protocol.read(raw), raw };
    calls.push(call);
    return respond(protocol, call, await behave(call), response);
  });
  return { ...protocol.naming(url), url, calls, close };
}
