import { Readable } from 'node:stream';
import {
  BedrockRuntimeClient,
  ConverseCommand,
  ConverseStreamCommand,
  type ContentBlock,
  type ConverseCommandInput,
  type ConverseStreamOutput,
  type ImageFormat,
  type TokenUsage,
  type ToolInputSchema,
} from '@aws-sdk/client-bedrock-runtime';
import type { EntryOf } from '../../config/models.js';
import { Misconfigured, RetryLater } from '../faults.js';
import { parseJson } from '../find-json.js';
import type { Prompt } from '../prompt.js';
import type { Reply } from '../reply.js';
import type { Access } from './access.js';
import type { Completer } from './completer.js';
import { schemaName } from './schema-dialects.js';
import { UnreadableBody } from './sdk-fetch.js';

const OUTCOME_BY_STOP_REASON = new Map<string | undefined, Reply['outcome']>([
  ['max_tokens', 'truncated'],
  ['model_context_window_exceeded', 'truncated'],
  ['guardrail_intervened', 'blocked'],
  ['content_filtered', 'blocked'],
  ['refusal', 'refused'],
  ['malformed_model_output', 'malformed'],
  ['malformed_tool_use', 'malformed'],
]);

/** A forced tool is the form of structured output that the most models on Bedrock take. */
function toolFor({ name, schema }: NonNullable<Prompt['format']>): ConverseCommandInput['toolConfig'] {
  const inputSchema = { json: schema } as ToolInputSchema;
  return {
    tools: [{ toolSpec: { name: schemaName(name), description: 'Records your reply.', inputSchema } }],
    toolChoice: { tool: { name: schemaName(name) } },
  };
}

export function inputFor(
  entry: EntryOf<'bedrock'>,
  { system, history, text, image, format }: Prompt,
): ConverseCommandInput {
  const { temperature, topP, maxOutputTokens: maxTokens } = entry;
  const content: ContentBlock[] = [{ text }];
  if (image) {
    const source = { bytes: Buffer.from(image.base64, 'base64') };
    content.unshift({ image: { format: image.mediaType.replace('image/', '') as ImageFormat, source } });
  }
  return {
    modelId: entry.model,
    system: system === undefined ? undefined : [{ text: system }],
    messages: [
      ...history.map((turn) => ({ role: turn.role, content: [{ text: turn.text }] })),
      { role: 'user', content },
    ],
    inferenceConfig:
      (temperature ?? topP ?? maxTokens) === undefined ? undefined : { temperature, topP, maxTokens },
    toolConfig: format && toolFor(format),
    ...entry.extraBody,
  };
}

/** The part of the SDK's signed request that the transport needs. */
interface SignedRequest {
  readonly protocol: string;
  readonly hostname: string;
  readonly port?: number;
  readonly path: string;
  readonly headers: Record<string, string>;
  readonly body?: string | Uint8Array;
}

function clientFor({ region }: EntryOf<'bedrock'>, access: Access): BedrockRuntimeClient {
  const { connection, baseUrl, apiKey, env } = access;

  async function handle(signed: SignedRequest, options?: { abortSignal?: AbortSignal }): Promise<object> {
    const { protocol, hostname, port, path, body } = signed;
    const url = `${protocol}//${hostname}${port === undefined ? '' : `:${port}`}${path}`;
    const request = {
      url,
      headers: { ...signed.headers, ...access.headers },
      body,
      signal: options?.abortSignal,
    };
    if (path.endsWith('/converse-stream')) {
      const { status, headers, body: pieces } = await connection.postStreaming(request);
      return { response: { statusCode: status, headers, body: Readable.from(pieces) } };
    }
    const { status, headers, body: text } = await connection.post(request);
    if (parseJson(text) === undefined) throw new UnreadableBody(text);
    return { response: { statusCode: status, headers, body: Buffer.from(text) } };
  }

  return new BedrockRuntimeClient({
    region: region ?? env.AWS_REGION ?? env.AWS_DEFAULT_REGION,
    endpoint: baseUrl,
    maxAttempts: 1,
    requestHandler: { handle },
    ...(apiKey !== undefined && { token: { token: apiKey }, authSchemePreference: ['httpBearerAuth'] }),
  });
}

function toReply(text: string, stopReason: string | undefined, usage: TokenUsage | undefined): Reply {
  const outcome = OUTCOME_BY_STOP_REASON.get(stopReason) ?? 'answered';
  return {
    outcome,
    text: outcome === 'blocked' ? String(stopReason) : text,
    ...(usage && { tokens: { input: usage.inputTokens ?? 0, output: usage.outputTokens ?? 0 } }),
  };
}

function textOf(content: readonly ContentBlock[]): string {
  const toolInput = content.find((block) => block.toolUse)?.toolUse?.input;
  return toolInput === undefined
    ? content.map((block) => block.text ?? '').join('')
    : JSON.stringify(toolInput);
}

function toolCallsIn(content: readonly ContentBlock[]): Pick<Reply, 'toolCalls'> {
  const toolCalls = content.flatMap(({ toolUse }) =>
    toolUse ? [{ name: toolUse.name ?? '', arguments: JSON.stringify(toolUse.input ?? {}) }] : [],
  );
  return toolCalls.length > 0 ? { toolCalls } : {};
}

async function readStream(
  events: AsyncIterable<ConverseStreamOutput> | Iterable<ConverseStreamOutput>,
  onText: (piece: string) => void,
): Promise<Reply | undefined> {
  let text = '';
  let stopReason: string | undefined;
  let usage: TokenUsage | undefined;
  for await (const { contentBlockDelta, messageStop, metadata } of events) {
    const piece = contentBlockDelta?.delta?.text ?? contentBlockDelta?.delta?.toolUse?.input ?? '';
    if (piece !== '') onText(piece);
    text += piece;
    stopReason ??= messageStop?.stopReason;
    usage ??= metadata?.usage;
  }
  return stopReason === undefined ? undefined : toReply(text, stopReason, usage);
}

const lacksSetup = (error: unknown): error is Error =>
  error instanceof Error &&
  (error.name.endsWith('ProviderError') || /^Region (is missing|not accepted)/.test(error.message));

export function bedrockCompleter(entry: EntryOf<'bedrock'>, access: Access): Completer {
  const { name } = access.connection;
  const client = clientFor(entry, access);

  return async (prompt, { signal: abortSignal, onText }) => {
    const input = inputFor(entry, prompt);
    try {
      if (onText === undefined) {
        const { output, stopReason, usage } = await client.send(new ConverseCommand(input), { abortSignal });
        const content = output?.message?.content ?? [];
        return {
          ...toReply(textOf(content), stopReason, usage),
          ...('toolConfig' in entry.extraBody && toolCallsIn(content)),
        };
      }
      const { stream = [] } = await client.send(new ConverseStreamCommand(input), { abortSignal });
      const reply = await readStream(stream, onText);
      if (reply === undefined) throw new RetryLater(`${name}: the stream ended early`);
      return reply;
    } catch (error) {
      throw lacksSetup(error)
        ? new Misconfigured(`${name} needs AWS credentials and a region: ${error.message}`)
        : error;
    }
  };
}
