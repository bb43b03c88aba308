import type { LanguageEntry } from '../../config/models.js';
import { messageOf } from '../../support/errors.js';
import { ModelFault, RetryLater } from '../faults.js';
import type { Model } from '../model.js';
import { toPrompt, type Prompt } from '../prompt.js';
import type { Access } from './access.js';
import type { Completer } from './completer.js';
import { PromptBlocked } from './http-faults.js';
import { UnreadableBody } from './sdk-fetch.js';

async function loadCompleter(entry: LanguageEntry, access: Access): Promise<Completer> {
  switch (entry.provider) {
    case 'openai':
      return (await import('./openai.js')).openAiCompleter(entry, access);
    case 'gemini':
      return (await import('./gemini.js')).geminiCompleter(entry, access);
    case 'bedrock':
      return (await import('./bedrock.js')).bedrockCompleter(entry, access);
  }
}

/** What the maker's SDK is given. It holds no secret. */
export async function wholeRequest(entry: LanguageEntry, prompt: Prompt): Promise<object> {
  switch (entry.provider) {
    case 'openai':
      return (await import('./openai.js')).bodyFor(entry, prompt);
    case 'gemini':
      return (await import('./gemini.js')).parametersFor(entry, prompt);
    case 'bedrock':
      return (await import('./bedrock.js')).inputFor(entry, prompt);
  }
}

/** SDKs wrap what their transport throws. */
function faultBehind(error: unknown): ModelFault | undefined {
  if (error instanceof ModelFault) return error;
  return error instanceof Error && error.cause !== undefined ? faultBehind(error.cause) : undefined;
}

export function connectLanguageModel(entry: LanguageEntry, access: Access): Model {
  const { connection } = access;
  let completer: Promise<Completer> | undefined;
  return {
    async ask(request, options = {}) {
      const complete = await (completer ??= loadCompleter(entry, access));
      try {
        const reply = await complete(toPrompt(request, entry), options);
        const isToolCall = request.type === 'decision' && reply.toolCalls !== undefined;
        return reply.outcome === 'answered' && reply.text.trim() === '' && !isToolCall
          ? { ...reply, outcome: 'empty' }
          : reply;
      } catch (error) {
        if (error instanceof UnreadableBody) {
          return { outcome: error.body === '' ? 'empty' : 'malformed', text: error.body };
        }
        const fault = faultBehind(error);
        if (fault instanceof PromptBlocked) return { outcome: 'blocked', text: fault.message };
        // What is left is an error sent inside a stream, or a stream that makes no sense.
        throw (
          fault ?? new RetryLater(`${connection.name}: ${connection.redact(messageOf(error)).slice(0, 300)}`)
        );
      }
    },
  };
}
