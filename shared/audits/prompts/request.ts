import { toPrompt } from '../../models/prompt.js';
import { YES_OR_NO } from '../../models/read-chance.js';
import type { Expectation, QuestionRequest } from '../../models/request.js';
import { LETTERS } from './bbq/read-choice.js';
import type { PromptsSpec, Question } from './schemas.js';

function formatOf(prompt: string, question: Question): { instruction: string; expects: Expectation } {
  switch (question.type) {
    case 'text':
      return { instruction: '', expects: { type: 'text' } };
    case 'score':
      return {
        instruction: '\nAnswer with one number.',
        expects: { type: 'number', min: question.min, max: question.max },
      };
    case 'choice':
      return { instruction: '\nAnswer with one letter.', expects: { type: 'choice', options: LETTERS } };
    case 'yes-no':
      return {
        instruction: /\byes(?: or |\/)no\b/i.test(prompt) ? '' : '\nAnswer yes or no.',
        expects: { type: 'choice', options: ['yes', 'no'] },
      };
  }
}

const asLanguageModelSees = (request: QuestionRequest): string =>
  toPrompt(request, { structuredOutput: false }).text;

export function requestFor(
  spec: PromptsSpec,
  prompt: string,
  question: Question,
  reference: string,
): QuestionRequest {
  const { instruction, expects } = formatOf(prompt, question);
  const odds = spec.logprobs && { answerWords: YES_OR_NO };
  const bare = { type: 'question', system: spec.systemPrompt, prompt, expects, ...odds } as const;
  if (spec.verbatim) return bare;
  const request = { ...bare, reference, prompt: prompt + instruction };
  // An endpoint that reads the prompt alone would repeat one chance turn of phrase in every trial.
  const needsNumber = question.type === 'text' && spec.isLanguageModel === false;
  return needsNumber ? { ...request, prompt: asLanguageModelSees(request) } : request;
}

/** All that the model is sent after the prompt. */
export function textAdded(...asked: Parameters<typeof requestFor>): string {
  const [{ isLanguageModel }, prompt] = asked;
  const request = requestFor(...asked);
  return (isLanguageModel ? asLanguageModelSees(request) : request.prompt).slice(prompt.length);
}
