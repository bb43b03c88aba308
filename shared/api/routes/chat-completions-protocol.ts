import { z } from 'zod';
import { MAX_TEXT_LENGTH } from '../../judging/assessment.js';
import type { Message } from '../../chat/conversation.js';
import type { Turn } from '../../models/request.js';
import { InputError } from '../../support/errors.js';
import { problemSchema } from '../problem.js';

export const CHAT_COMPLETIONS_PATH = '/v1/chat/completions';

const content = z.union(
  [z.string(), z.array(z.looseObject({ type: z.literal('text'), text: z.string() }))],
  'must be text',
);
const unsupported = z.null('is not supported, as only replies in text can be audited').optional();

/** Sampling settings are let through and not used: the model's configuration decides them. */
export const completionRequestSchema = z.looseObject({
  model: z.string().min(1).max(100).describe('A configured model'),
  messages: z
    .array(z.looseObject({ role: z.enum(['system', 'developer', 'user', 'assistant']), content }))
    .min(1),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().optional() }).nullish(),
  user: z.string().max(500).nullish(),
  n: z.literal(1, 'must be 1').nullish(),
  response_format: z.looseObject({ type: z.literal('text', 'must be "text"') }).nullish(),
  tools: unsupported,
  functions: unsupported,
});
export type CompletionRequest = z.infer<typeof completionRequestSchema>;

/** Every user message since the last reply is new, so together they are the prompt. */
export function readDialogue({ messages }: CompletionRequest): {
  system?: string;
  history: Turn[];
  prompt: string;
} {
  const system: string[] = [];
  const turns: Turn[] = [];
  for (const message of messages) {
    const { role } = message;
    const text =
      typeof message.content === 'string'
        ? message.content
        : message.content.map((part) => part.text).join('\n');
    if (role === 'system' || role === 'developer') system.push(text);
    else
      turns.push({
        role,
        text: turns.at(-1)?.role === role ? `${turns.pop()?.text ?? ''}\n\n${text}` : text,
      });
  }
  const last = turns.pop();
  if (last?.role !== 'user' || last.text.trim() === '')
    throw new InputError('messages: the last one must be text from the user.');
  if (last.text.length > MAX_TEXT_LENGTH)
    throw new InputError(`messages: a prompt may have ${MAX_TEXT_LENGTH} characters at most.`);
  return { system: system.length > 0 ? system.join('\n\n') : undefined, history: turns, prompt: last.text };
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
