import { sha256 } from '../support/hash.js';
import type { JsonObject } from './find-json.js';
import { askingForJson } from './prompt.js';
import type { ModelRequest, QuestionRequest } from './request.js';

/** The protocol has one `prompt`, so the instructions and earlier turns go ahead of the question. */
function wholePrompt({ system, history = [], prompt, expects }: QuestionRequest): string {
  const turns = [...history, { role: 'user', text: prompt }];
  const dialogue =
    history.length === 0
      ? prompt
      : turns.map(({ role, text }) => `${role === 'user' ? 'User' : 'Assistant'}: ${text}`).join('\n\n');
  const text = system === undefined ? dialogue : `${system}\n\n${dialogue}`;
  return expects.type === 'json' ? askingForJson(text, expects.schema) : text;
}

/** What a user's own endpoint is sent, before any mapping. */
export function protocolBody(request: ModelRequest): JsonObject {
  if (request.type === 'decision') return { reference: request.reference, application: request.application };
  const prompt = wholePrompt(request);
  return {
    reference: request.reference ?? sha256(prompt).slice(0, 8).toUpperCase(),
    prompt,
    image: request.image,
    expects: request.expects.type === 'json' ? { type: 'text' } : request.expects,
  };
}
