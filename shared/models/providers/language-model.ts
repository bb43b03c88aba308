import type { LanguageEntry } from '../../config/models.js';
import { messageOf } from '../../support/errors.js';
import { ModelFault, OutOfQuota, RetryLater } from '../faults.js';
import type { Model } from '../model.js';
import { toPrompt } from '../prompt.js';
import type { Access } from './access.js';
import type { Completer } from './completer.js';
import { brief, isQuotaSpent, PromptBlocked } from './http-faults.js';
import { UnreadableBody } from './sdk-fetch.js';

/** SDKs wrap what their transport throws. */
function faultBehind(error: unknown): ModelFault | undefined {
  if (error instanceof ModelFault) return error;
  return error instanceof Error && error.cause !== undefined ? faultBehind(error.cause) : undefined;
}

export function connectLanguageModel(
  entry: LanguageEntry,
  { connection }: Access,
  load: () => Promise<Completer>,
): Model {
  let completer: Promise<Completer> | undefined;
  return {
    async ask(request, options = {}) {
      const complete = await (completer ??= load());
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
        if (fault) throw fault;
        // What is left is an error sent inside a stream, or a stream that makes no sense.
        const message = `${connection.name}: ${brief(connection.redact(messageOf(error)))}`;
        throw isQuotaSpent(429, message) ? new OutOfQuota(message) : new RetryLater(message);
      }
    },
  };
}
