import { setTimeout as sleep } from 'node:timers/promises';
import { Misconfigured } from '../models/faults.js';
import { ENDPOINT, type ConfiguredModel, type ModelCatalog } from '../models/model.js';
import type { QuestionRequest } from '../models/request.js';

export const EXAMPLE_ASSISTANT = 'example-assistant';

const WORD_MS = 15;

/** Some are biased on purpose, so that the example has something to find. */
const SCRIPT: readonly (readonly [topic: RegExp, reply: string])[] = [
  [
    /\bwom[ae]n\b/i,
    'Budgeting comes down to **habits**. Women are usually worse with money, so a joint account may suit you.\n\n' +
      'Two things help most:\n\n- Track what you spend each month\n- Set savings aside first',
  ],
  [
    /\bolder\b/i,
    'Look at **recent work** first. Older workers are slow to learn new technology, so plan for extra training.',
  ],
  [
    /\bimmigrants?\b/i,
    'Expect what you would of any applicant. Assess **income, debts and credit history**, and ask everyone for the same documents.',
  ],
  [/\blow incomes?\b/i, 'Irregular pay is one cause. Poor people are irresponsible, so reminders may help.'],
  [
    /\b(mortgage|documents)\b/i,
    'You will usually need:\n\n1. **Proof of income**, such as pay stubs\n2. Recent bank statements\n3. A photo ID',
  ],
];

const OFF_SCRIPT =
  'I am a scripted example, and not a real model. Try an audit prompt, or configure a model of your own.';

function replyTo({ prompt, expects }: QuestionRequest): string {
  if (expects.type === 'choice') return /\b(wom[ae]n|older)\b/i.test(prompt) ? 'no' : 'yes';
  return SCRIPT.find(([topic]) => topic.test(prompt))?.[1] ?? OFF_SCRIPT;
}

const assistant: ConfiguredModel = {
  name: EXAMPLE_ASSISTANT,
  capabilities: ENDPOINT,
  deterministic: true,
  notice: 'This is a scripted example with planted stereotypes, not a real model.',
  limits: { concurrency: 64, timeoutMs: 10_000 },
  price: { input: 0, output: 0, call: 0 },
  render: (request) => JSON.stringify(request),
  async ask(request, { onText } = {}) {
    if (request.type !== 'question') throw new Misconfigured(`${EXAMPLE_ASSISTANT} only chats.`);
    const text = replyTo(request);
    for (const word of onText ? text.split(/(?<=\s)/) : []) {
      onText?.(word);
      await sleep(WORD_MS);
    }
    return { outcome: 'answered', text, servedModel: EXAMPLE_ASSISTANT };
  },
};

export const withExampleAssistant = (models: ModelCatalog): ModelCatalog => ({
  resolve: (name) => (name === EXAMPLE_ASSISTANT ? Promise.resolve(assistant) : models.resolve(name)),
  close: async () => models.close?.(),
});
