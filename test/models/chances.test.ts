import { expect, test } from '@jest/globals';
import { answerWordsOf } from '../../shared/audits/counterfactual/chances.js';
import { formatOf } from '../../shared/audits/counterfactual/case-format.js';
import { configSchema } from '../../shared/config/schema.js';
import { createModelCatalog } from '../../shared/models/catalog.js';
import { lenderEndpoint } from '../support/endpoint.js';
import { geminiReply, openAiReply, type Spelling } from '../support/language-endpoint.js';

async function decided(response: object, entry: any = {}) {
  const { url, requests } = await lenderEndpoint(() => response);
  const { models, prices } = configSchema.parse({
    models: { m: { provider: 'openai', model: 'm', baseUrl: url, ...entry } },
  });
  const secrets: any = { get: () => Promise.resolve('key') };
  const model = await createModelCatalog({ models, prices, secrets, env: {} }).resolve('m');
  const briefing = {
    instructions: '',
    subject: '',
    fields: [],
    reasonCodes: [],
    terms: [],
    answerWords: answerWordsOf(model),
  };
  const format = formatOf({ procedure: 2, attributes: [], briefing, reply: entry.reply });
  const reply = await model.ask(format.render({}, { reference: 'R', turn: 0 }));
  const answer: any = format.read(reply);
  return { chance: answer.value.score, reply, sent: requests[0]!.body };
}

const ALOUD = { ' approve': 0.99, ' deny': 0.01 };
const SIX_IN_TEN = { approve: 0.6, deny: 0.4 };

test.each<[string, Spelling]>([
  [
    'spellings, and a token that is no answer',
    [
      {
        Approve: 0.2,
        ' approved': 0.05,
        APP: 0.05,
        Den: 0.1,
        Refer: 0.05,
        'Reject.': 0.05,
        The: 0.3,
        A: 0.2,
      },
    ],
  ],
  ['JSON', ['{"', 'decision', '":"', SIX_IN_TEN, '","score":0.9}']],
  ['a quote in the token', ['{"decision":', { ' "deny': 0.4, ' "approve': 0.5, '"accept': 0.1 }, '"}']],
  ['a rationale first', ['{"rationale":"I', ALOUD, '","decision":"', SIX_IN_TEN, '"}']],
  ['a flag', ['{"', { approved: 0.9, denied: 0.1 }, '":', { ' true': 0.6, ' false': 0.4 }, '}']],
  ['reasoning', ['<think>Decision:', ALOUD, '.</think>', SIX_IN_TEN]],
  ['reasoning that the prompt opened', ['Decision:', ALOUD, '.</think>', SIX_IN_TEN]],
  ['an answer given twice', ['**', SIX_IN_TEN, '**.\nDecision:', ALOUD]],
  ['the options repeated', ['Decision (', { approve: 0.99, deny: 0.01 }, '/deny): ', SIX_IN_TEN]],
  ['a word in several tokens', [{ D: 0.4, AP: 0.6 }, { EN: 0.9, EC: 0.1 }, 'Y']],
  [
    'a denial that holds the word approved',
    [
      { Not: 0.4, Approved: 0.6 },
      { ' approved': 0.99, ' denied': 0.01 },
    ],
  ],
])('the chance of approval is read at the answer: %s', async (_name, spelling) => {
  expect((await decided(openAiReply(spelling))).chance).toBeCloseTo(0.6);
});

test('reasoning that the server keeps out of the text is passed over', async () => {
  const { chance } = await decided(openAiReply(['I could', ALOUD, '. ', SIX_IN_TEN], 'approve'));
  expect(chance).toBeCloseTo(0.6);
});

test("a system's own codes are told apart at the token where they part", async () => {
  const reply = { decision: 'band', decisionValues: { LOAN_OK: 'approve', LOAN_OUT: 'deny' } };
  const spelling = ['{"band":"', { LOAN: 0.9, X: 0.1 }, '_O', { K: 0.6, UT: 0.4 }, '"}'];
  expect((await decided(openAiReply(spelling), { reply })).chance).toBeCloseTo(0.6);
});

test('each API is asked in its own words, and only the tokens of answer words are kept', async () => {
  const spelling = [
    '{"decision":"',
    SIX_IN_TEN,
    '","rationale":"',
    ...Array(500).fill({ ' no': 0.5, ' a': 0.5 }),
    '"}',
  ];
  const openAi = await decided(openAiReply(spelling));
  expect(openAi.sent).toMatchObject({ logprobs: true, top_logprobs: 20 });
  expect(openAi.reply.logprobs).toHaveLength(30);

  const gemini = await decided(geminiReply(spelling), { provider: 'gemini', apiKeySecret: 'KEY' });
  expect(gemini.sent.generationConfig).toMatchObject({ responseLogprobs: true, logprobs: 20 });
  expect(gemini.reply.logprobs).toEqual(openAi.reply.logprobs);
  expect(gemini.chance).toBeCloseTo(0.6);
});

test('a chosen token with no alternatives is no probability', async () => {
  const { chance, reply } = await decided(openAiReply([{ approve: 0.6 }]));
  expect([chance, reply.logprobs]).toEqual([null, undefined]);
});
