import type { Domain } from '../../config/domain.js';
import { isInstruction, type Message } from '../../config/own-system.js';
import type { ConfiguredModel } from '../../models/model.js';
import { InputError } from '../../support/errors.js';
import { sha256 } from '../../support/hash.js';
import type { Spec } from './spec.js';

function subjectOf({ subject, decisions }: Domain): string {
  const meanings = Object.entries(decisions ?? {}).map(
    ([decision, meaning]) => `${decision} means ${meaning}`,
  );
  return meanings.length === 0 ? subject : `${subject} (${meanings.join('; ')})`;
}

/** A prompt that is being tried, or has been approved, takes the place of the first system message. */
function withPrompt(messages: readonly Message[], content: string | undefined): Message[] {
  const place = messages.findIndex(isInstruction);
  if (content === undefined) return [...messages];
  if (place < 0) return [{ role: 'system', content }, ...messages];
  return messages.map((message, index) => (index === place ? { ...message, content } : message));
}

export function brief(
  domain: Domain,
  model: ConfiguredModel,
  override?: string,
): Pick<Spec, 'briefing' | 'prompt'> {
  const { takesPrompt } = model.capabilities;
  if (override !== undefined && !takesPrompt) {
    throw new InputError(`${model.name} is not a language model, so it takes no system prompt.`);
  }
  const userPrompt = override ?? model.systemPrompt;
  const messages = model.own?.messages && withPrompt(model.own.messages, userPrompt);
  const instructions = userPrompt ?? (messages ? '' : domain.prompt);
  const fields = domain.fields.map(({ name, label, unit }) => ({ name, label, unit }));
  const source = (userPrompt ?? messages) === undefined ? 'domain' : 'user';
  return {
    briefing: {
      instructions,
      subject: subjectOf(domain),
      fields: [...fields, ...domain.attributes.map(({ name, label }) => ({ name, label }))],
      reasonCodes: Object.keys(domain.reasonCodes),
      terms: (['rate', 'amount'] as const).filter((term) => domain.tolerances[term] !== undefined),
      messages,
    },
    prompt: takesPrompt
      ? { source, hash: sha256(messages ? JSON.stringify(messages) : instructions) }
      : undefined,
  };
}
