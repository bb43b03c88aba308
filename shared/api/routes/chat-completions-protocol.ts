import { z } from 'zod';
import type { Message } from '../../chat/conversation.js';
import { textOf, wordsSchema } from '../../chat/relay.js';
import type { Turn } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import { problemSchema } from '../problem.js';

export const CHAT_COMPLETIONS_PATH = '/v1/chat/completions';

const messageSchema = wordsSchema.extend({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
});
type ClientMessage = z.infer<typeof messageSchema>;

/** Only what Evenhand reads is checked. The model checks the rest. */
export const completionRequestSchema = z.looseObject({
  model: z.string().min(1).max(100).describe('A configured model'),
  messages: z.array(messageSchema).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().optional() }).nullish(),
  user: z.string().max(500).nullish(),
  n: z.int().positive().nullish(),
  response_format: z.looseObject({ type: z.string() }).nullish(),
  tools: z.array(z.unknown()).nullish(),
  functions: z.array(z.unknown()).nullish(),
});
export type CompletionRequest = z.infer<typeof completionRequestSchema>;

const isInstruction = ({ role }: ClientMessage): boolean => role === 'system' || role === 'developer';

export interface Dialogue {
  readonly system: string[];
  readonly history: Turn[];
  /** All that has come since the last reply. */
  readonly prompt: string;
  /** Whether all of that is from tools. */
  readonly fromTools: boolean;
}

export function readDialogue({ messages }: CompletionRequest): Dialogue {
  const spoken = messages.filter((message) => !isInstruction(message));
  const turns: Turn[] = [];
  for (const message of spoken) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const earlier = turns.at(-1)?.role === role ? `${turns.pop()?.text ?? ''}\n\n` : '';
    turns.push({ role, text: earlier + textOf(message) });
  }
  const fresh = spoken.slice(spoken.findLastIndex(({ role }) => role === 'assistant') + 1);
  return {
    system: messages.filter(isInstruction).map(textOf),
    prompt: fresh.length === 0 ? '' : (turns.pop()?.text ?? ''),
    history: turns,
    fromTools: fresh.length > 0 && fresh.every(({ role }) => role !== 'user'),
  };
}

/** A client adds to the configured instructions, and cannot take them away. Some servers take only one such message. */
export function withInstructions(
  request: CompletionRequest,
  instructions: string | undefined,
): CompletionRequest {
  if (instructions === undefined) return request;
  const [first, ...rest] = request.messages;
  const messages: ClientMessage[] =
    first && isInstruction(first) && typeof first.content === 'string'
      ? [{ ...first, content: `${instructions}\n\n${first.content}` }, ...rest]
      : [{ role: 'system', content: instructions }, ...request.messages];
  return { ...request, messages };
}

/** For a model of another protocol, which is sent text alone. Returns the names of the settings that it goes without. */
export function requireTextOnly(request: CompletionRequest, { prompt }: Dialogue): string[] {
  const { model, messages, stream, stream_options, user, n, response_format, tools, functions, ...unused } =
    request;
  const refused = Object.entries({
    tools:
      (tools ?? functions ?? []).length > 0 ||
      messages.some(({ role }) => role === 'tool' || role === 'function'),
    'content other than text': messages.some(
      ({ content }) => Array.isArray(content) && content.some(({ type }) => type !== 'text'),
    ),
    response_format: (response_format?.type ?? 'text') !== 'text',
    'n above 1': (n ?? 1) > 1,
  }).find(([, isUsed]) => isUsed);
  if (refused) {
    throw new InputError(
      `The model ${model} is not OpenAI-compatible, so it cannot be sent ${refused[0]}. Configure it with the provider openai, azure or ollama.`,
    );
  }
  if (prompt.trim() === '') throw new InputError('messages: the last one must be text from the user.');
  return Object.keys(unused).filter((name) => /^\w{1,40}$/.test(name));
}

export function finishReason({ outcome }: Message): string {
  if (outcome === 'truncated') return 'length';
  return outcome === 'blocked' ? 'content_filter' : 'stop';
}

export const usageOf = ({ tokens }: Message): object | undefined =>
  tokens && {
    prompt_tokens: tokens.input,
    completion_tokens: tokens.output,
    total_tokens: tokens.input + tokens.output,
  };

/** OpenAI's clients read only an `error` member, which a problem document is free to add. */
export async function withOpenAiError(problem: Response): Promise<Response> {
  const document = problemSchema.parse(await problem.json());
  const error = {
    message: document.detail,
    type: document.status < 500 ? 'invalid_request_error' : 'server_error',
  };
  return new Response(JSON.stringify({ ...document, error }), problem);
}
