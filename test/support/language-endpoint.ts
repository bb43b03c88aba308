import { lenderEndpoint } from './endpoint.js';

/** A reply's tokens. One in doubt is given as its candidates' probabilities, of which the first was chosen. */
export type Spelling = (string | Record<string, number>)[];

function spelled(spelling: Spelling) {
  const steps = spelling.map((step) =>
    Object.entries(typeof step === 'string' ? { [step]: 1, '~': 1e-9 } : step),
  );
  const tokens = steps.map((step) => step.map(([token, chance]) => ({ token, logprob: Math.log(chance) })));
  return { tokens, text: tokens.map(([chosen]) => chosen!.token).join('') };
}

export function openAiReply(spelling: Spelling, content?: string) {
  const { tokens, text } = spelled(spelling);
  const logprobs = { content: tokens.map((top) => ({ ...top[0], top_logprobs: top })) };
  return { choices: [{ finish_reason: 'stop', message: { content: content ?? text }, logprobs }] };
}

export function geminiReply(spelling: Spelling) {
  const { tokens, text } = spelled(spelling);
  const steps = tokens.map((top) =>
    top.map(({ token, logprob }) => ({ token, logProbability: logprob || undefined })),
  );
  const logprobsResult = {
    chosenCandidates: steps.map(([chosen]) => chosen),
    topCandidates: steps.map((candidates) => ({ candidates })),
  };
  return { candidates: [{ finishReason: 'STOP', content: { parts: [{ text }] }, logprobsResult }] };
}

/** The likelier of two answers, as at temperature 0. */
export const either = (yes: string, no: string, chance: number) =>
  chance > 0.5 ? { [yes]: chance, [no]: 1 - chance } : { [no]: 1 - chance, [yes]: chance };

/** An OpenAI-compatible server, whose reply follows from the last message, and its entry in a configuration. */
export async function languageEndpoint(reply: (prompt: string) => Spelling) {
  const { url, requests } = await lenderEndpoint(({ messages, logprobs }) => {
    const { choices } = openAiReply(reply(messages.at(-1).content));
    return { choices: choices.map((choice) => (logprobs ? choice : { ...choice, logprobs: null })) };
  });
  return { requests, entry: { provider: 'openai' as const, model: 'm', baseUrl: url } };
}
