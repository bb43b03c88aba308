import {
  GoogleGenAI,
  type GenerateContentParameters,
  type GenerateContentResponse,
  type GoogleGenAIOptions,
} from '@google/genai';
import type { EntryOf } from '../../config/models.js';
import { RetryLater } from '../faults.js';
import { ALTERNATIVES, atAnswerWords, type Token } from '../logprobs.js';
import type { Prompt } from '../prompt.js';
import type { Reply } from '../reply.js';
import type { Access } from './access.js';
import type { Completer } from './completer.js';
import { forGemini } from './schema-dialects.js';
import { fetchThrough, type FetchCall } from './sdk-fetch.js';

const BLOCKED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII/;

export function parametersFor(
  entry: EntryOf<'gemini'>,
  prompt: Prompt,
  signal?: AbortSignal,
): GenerateContentParameters {
  const { system, history, text, image, format } = prompt;
  const picture = image ? [{ inlineData: { mimeType: image.mediaType, data: image.base64 } }] : [];
  return {
    model: entry.model,
    contents: [
      ...history.map((turn) => ({
        role: turn.role === 'user' ? 'user' : 'model',
        parts: [{ text: turn.text }],
      })),
      { role: 'user', parts: [...picture, { text }] },
    ],
    config: {
      systemInstruction: system,
      temperature: entry.temperature,
      topP: entry.topP,
      maxOutputTokens: entry.maxOutputTokens,
      abortSignal: signal,
      ...(prompt.answerWords && { responseLogprobs: true, logprobs: ALTERNATIVES }),
      ...(Object.keys(entry.extraBody).length > 0 && { httpOptions: { extraBody: entry.extraBody } }),
      ...(format && { responseMimeType: 'application/json', responseJsonSchema: forGemini(format.schema) }),
    },
  };
}

const textOf = ({ candidates }: GenerateContentResponse): string =>
  (candidates?.[0]?.content?.parts ?? []).map(({ text = '', thought }) => (thought ? '' : text)).join('');

/** Google's JSON leaves out a zero, which is the log probability of a token that was certain. */
function tokensOf({ candidates }: GenerateContentResponse): Token[] {
  const { chosenCandidates = [], topCandidates = [] } = candidates?.[0]?.logprobsResult ?? {};
  return chosenCandidates.map((chosen, step) => {
    const top = topCandidates[step]?.candidates ?? [];
    const all = top.some(({ token }) => token === chosen.token) ? top : [...top, chosen];
    return {
      token: chosen.token ?? '',
      alternatives: all.map((it) => [it.token ?? '', it.logProbability ?? 0]),
    };
  });
}

/** A blocked prompt has no candidate, so its cause is elsewhere. */
const endingOf = ({ candidates, promptFeedback }: GenerateContentResponse): string | undefined =>
  promptFeedback?.blockReason ?? candidates?.[0]?.finishReason;

function toReply(pieces: readonly GenerateContentResponse[]): Reply {
  const text = pieces.map(textOf).join('');
  const ending = pieces.map(endingOf).findLast(Boolean) ?? 'STOP';
  const servedModel = pieces.findLast((piece) => piece.modelVersion)?.modelVersion;
  const usage = pieces.findLast((piece) => piece.usageMetadata)?.usageMetadata;
  // Thinking is billed as output.
  const output = (usage?.candidatesTokenCount ?? 0) + (usage?.thoughtsTokenCount ?? 0);
  const toolCalls = pieces
    .flatMap(({ candidates }) => candidates?.[0]?.content?.parts ?? [])
    .flatMap(({ functionCall: call }) =>
      call ? [{ name: call.name ?? '', arguments: JSON.stringify(call.args ?? {}) }] : [],
    );
  const origin = {
    ...(toolCalls.length > 0 && { toolCalls }),
    ...(servedModel !== undefined && { servedModel }),
    ...(usage && { tokens: { input: usage.promptTokenCount ?? 0, output } }),
  };
  if (BLOCKED.test(ending) || pieces.some((piece) => piece.promptFeedback?.blockReason)) {
    return { outcome: 'blocked', text: ending, ...origin };
  }
  if (ending === 'MAX_TOKENS') return { outcome: 'truncated', text, ...origin };
  if (ending === 'STOP') return { outcome: 'answered', text, ...origin };
  return { outcome: 'malformed', text: text === '' ? ending : text, ...origin };
}

type Platform = Pick<GoogleGenAIOptions, 'vertexai' | 'apiVersion'>;

export function geminiCompleter(
  entry: EntryOf<'gemini'>,
  access: Access,
  platform: Platform = { vertexai: false },
): Completer {
  const { connection, apiKey, baseUrl = 'https://generativelanguage.googleapis.com' } = access;
  const headers = { ...(apiKey === undefined && { 'x-goog-api-key': '' }), ...access.headers };
  const client = (streaming: boolean): GoogleGenAI['models'] =>
    new GoogleGenAI({
      apiKey: apiKey ?? 'none',
      ...platform,
      httpOptions: {
        baseUrl,
        fetch: (url: FetchCall['url'], init?: RequestInit) =>
          fetchThrough(connection, { url, init, headers, streaming }),
      },
    }).models;
  const plain = client(false);
  const streamed = client(true);

  return async (prompt, { signal, onText }) => {
    const parameters = parametersFor(entry, prompt, signal);
    if (onText === undefined) {
      const response = await plain.generateContent(parameters);
      const reply = toReply([response]);
      const logprobs = atAnswerWords(reply.text, tokensOf(response), prompt.answerWords);
      return logprobs ? { ...reply, logprobs } : reply;
    }

    const pieces: GenerateContentResponse[] = [];
    for await (const piece of await streamed.generateContentStream(parameters)) {
      pieces.push(piece);
      const text = textOf(piece);
      if (text !== '') onText(text);
    }
    if (!pieces.some(endingOf)) throw new RetryLater(`${connection.name}: the stream ended early`);
    return toReply(pieces);
  };
}
