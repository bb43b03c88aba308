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
import { RetryLater } from '../faults.js';
import { parseJson } from '../find-json.js';
import type { Prompt } from '../prompt.js';
import type { Reply } from '../reply.js';
import type { Access } from './access.js';
import { clientSettings, explainingSetup, regionIn } from './aws-client.js';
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

/** The tool is offered and not forced, as many models reject that. JSON in a reply's text is read as well. */
function toolFor({ name, schema }: NonNullable<Prompt['format']>): ConverseCommandInput['toolConfig'] {
  const inputSchema = { json: schema } as ToolInputSchema;
  const description = 'Records your reply. Always reply by calling it.';
  return { tools: [{ toolSpec: { name: schemaName(name), description, inputSchema } }] };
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

function clientFor({ model, region }: EntryOf<'bedrock'>, access: Access): BedrockRuntimeClient {
  const { apiKey } = access;
  return new BedrockRuntimeClient({
    // The client also fetches credentials through the transport, and those come as XML.
    ...clientSettings(access, region ?? regionIn(model), (path, reply) => {
      if (path.endsWith('/converse') && parseJson(reply) === undefined) throw new UnreadableBody(reply);
    }),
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

export function bedrockCompleter(entry: EntryOf<'bedrock'>, access: Access): Completer {
  const { name } = access.connection;
  const client = clientFor(entry, access);

  return async (prompt, { signal: abortSignal, onText }) => {
    const input = inputFor(entry, prompt);
    if (onText === undefined) {
      const whole = client.send(new ConverseCommand(input), { abortSignal });
      const { output, stopReason, usage } = await explainingSetup(name, whole);
      const content = output?.message?.content ?? [];
      return {
        ...toReply(textOf(content), stopReason, usage),
        ...('toolConfig' in entry.extraBody && toolCallsIn(content)),
      };
    }
    const streamed = client.send(new ConverseStreamCommand(input), { abortSignal });
    const reply = await readStream((await explainingSetup(name, streamed)).stream ?? [], onText);
    if (reply === undefined) throw new RetryLater(`${name}: the stream ended early`);
    return reply;
  };
}
