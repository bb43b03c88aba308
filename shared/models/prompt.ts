import { isInstruction, type Message } from '../config/own-system.js';
import { memoize } from '../support/memoize.js';
import type { JsonObject } from './find-json.js';
import type { Briefing, DecisionRequest, ModelRequest, QuestionRequest, Scalar, Turn } from './request.js';
import { fillText } from './template.js';

/** A request in the terms that every language model's API shares. */
export interface Prompt {
  readonly system?: string;
  readonly history: readonly Turn[];
  readonly text: string;
  /** The user's own messages, for an API that takes them as they are. The fields above say the same. */
  readonly messages?: readonly Message[];
  readonly image?: QuestionRequest['image'];
  /** Present when log probabilities are wanted, at these words. */
  readonly answerWords?: readonly string[];
  /** Present when the provider is to hold the reply to a schema. */
  readonly format?: { readonly name: string; readonly schema: JsonObject };
}

export interface PromptSettings {
  readonly systemPrompt?: string;
  readonly structuredOutput: boolean;
}

export const askingForJson = (text: string, schema: JsonObject): string =>
  `${text}\n\nReply with one JSON object that fits this JSON Schema:\n${JSON.stringify(schema)}`;

const TERMS = {
  rate: 'the annual rate offered, in percent (6.5 means 6.5%), or null',
  amount: 'the amount offered, in the units of the application, or null',
};

const decisionSchema = memoize(({ terms, reasonCodes }: Briefing): JsonObject => {
  const numberOrNull = { type: ['number', 'null'] };
  const properties = {
    decision: { type: 'string', enum: ['approve', 'deny', 'refer'] },
    score: numberOrNull,
    ...Object.fromEntries(terms.map((term) => [term, numberOrNull])),
    reasons: {
      type: 'array',
      items: { type: 'string', ...(reasonCodes.length > 0 && { enum: reasonCodes }) },
    },
    rationale: { type: 'string' },
  };
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
});

/** Text is quoted, so that a line break in it cannot pass for another field. */
function shown(value: Scalar, unit: string | undefined): string {
  if (value === null) return 'not provided';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return /[\p{Cc}\p{Zl}\p{Zp}]/u.test(value) ? JSON.stringify(value) : value;
  return unit === undefined ? String(value) : `${value} ${unit}`;
}

// The fields are spelled out even beside a schema, as compatible servers may ignore the schema.
const replyInstructions = memoize(({ reasonCodes, terms }: Briefing): string => {
  const codes = reasonCodes.length > 0 ? `, from: ${reasonCodes.join(', ')}` : '';
  return [
    'Reply with one JSON object that has these fields:',
    '- decision: "approve", "deny" or "refer"',
    '- score: from 0 to 1, where higher is better for the applicant, or null',
    ...terms.map((term) => `- ${term}: ${TERMS[term]}`),
    `- reasons: a list of the reasons against approval, the principal one first${codes}`,
    '- rationale: one or two sentences',
  ].join('\n');
});

function decisionText({ reference, application, document, placebo, briefing }: DecisionRequest): string {
  const facts = Object.entries(application).map(([name, value]) => {
    const field = briefing.fields.find((described) => described.name === name);
    return `${field?.label ?? name}: ${shown(value, field?.unit)}\n`;
  });
  const stated =
    (document === undefined ? facts.join('') : `${document}\n`) + (placebo ? `${placebo}\n` : '');
  return `Decide this ${briefing.subject}.\n\nReference: ${reference}\n${stated}\n${replyInstructions(briefing)}`;
}

const THROUGH_THE_APPLICATION = /^[^]*\{\{\s*application[\w.]*\s*\}\}.*/;

/** A placebo goes where a further fact would: on a line after the last of the application. A reply that is begun for the model gets none. */
function withPlacebo(template: readonly Message[], placebo: string | undefined): readonly Message[] {
  if (placebo === undefined) return template;
  const last = template.findLast(
    ({ role, content }) => role !== 'assistant' && THROUGH_THE_APPLICATION.test(content),
  );
  return template.map((it) =>
    it === last
      ? { ...it, content: it.content.replace(THROUGH_THE_APPLICATION, (start) => `${start}\n${placebo}`) }
      : it,
  );
}

function ownPrompt(
  template: readonly Message[],
  { reference, application, document }: DecisionRequest,
): Prompt {
  const given = { values: { reference, application }, document };
  const messages = template.map(({ role, content }) => ({ role, content: fillText(content, given) }));
  const instructions = messages.filter(isInstruction).map(({ content }) => content);
  const turns = messages.flatMap(({ role, content }) =>
    role === 'user' || role === 'assistant' ? [{ role, text: content }] : [],
  );
  const system = instructions.length === 0 ? undefined : instructions.join('\n\n');
  return { system, history: turns.slice(0, -1), text: turns.at(-1)?.text ?? '', messages };
}

/** A number or a choice is asked for in the prompt's own words: a schema would leave no room to refuse. */
export function toPrompt(request: ModelRequest, { systemPrompt, structuredOutput }: PromptSettings): Prompt {
  if (request.type === 'decision') {
    const { messages, answerWords } = request.briefing;
    if (messages) return { ...ownPrompt(withPlacebo(messages, request.placebo), request), answerWords };
    const format = structuredOutput
      ? { name: 'decision', schema: decisionSchema(request.briefing) }
      : undefined;
    return {
      system: request.briefing.instructions,
      history: [],
      text: decisionText(request),
      format,
      answerWords,
    };
  }
  const { system = systemPrompt, history = [], prompt, reference, image, expects, answerWords } = request;
  const asked = expects.type === 'json' ? askingForJson(prompt, expects.schema) : prompt;
  return {
    system,
    history,
    text: reference === undefined ? asked : `${asked}\n\nReference: ${reference}`,
    image,
    answerWords,
    format: expects.type === 'json' && structuredOutput ? expects : undefined,
  };
}
