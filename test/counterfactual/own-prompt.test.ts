import { expect, test } from '@jest/globals';
import { configSchema } from '../../shared/config/schema.js';
import { inProtocol } from '../../shared/models/own-reply.js';
import { readDecision } from '../../shared/models/read-decision.js';
import { exported, verify } from '../review/support.js';
import { APPLICATION, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { CASES, requests } from './own-system.js';

const messages = [
  { role: 'system', content: 'You underwrite mortgages. Keep {{this}}.' },
  { role: 'user', content: 'File {{reference}}: {{application}}' },
];
const reply = { tool: 'record', decision: 'outcome', decisionValues: { ok: 'approve', no: 'deny' } };

const TOOL_CALLS = {
  openai: {
    extraBody: { tools: [{ type: 'function', function: { name: 'record' } }] },
    said: (body) => body.messages.map(({ content }) => content),
    answer: (args) => ({
      choices: [
        {
          finish_reason: 'tool_calls',
          message: {
            content: null,
            tool_calls: [{ function: { name: 'record', arguments: JSON.stringify(args) } }],
          },
        },
      ],
    }),
  },
  gemini: {
    extraBody: { tools: [{ functionDeclarations: [{ name: 'record' }] }] },
    said: (body) => [body.systemInstruction, ...body.contents].map(({ parts }) => parts[0].text),
    answer: (args) => ({
      candidates: [
        { finishReason: 'STOP', content: { parts: [{ functionCall: { name: 'record', args } }] } },
      ],
    }),
  },
  bedrock: {
    extraBody: { toolConfig: { tools: [{ toolSpec: { name: 'record', inputSchema: { json: {} } } }] } },
    said: (body) => [body.system[0].text, body.messages[0].content[0].text],
    answer: (input) => ({
      stopReason: 'tool_use',
      output: {
        message: { role: 'assistant', content: [{ toolUse: { toolUseId: '1', name: 'record', input } }] },
      },
    }),
  },
};

test.each(Object.keys(TOOL_CALLS))(
  '%s gets the messages word for word, and its tool call is read',
  async (provider) => {
    const { extraBody, said, answer } = TOOL_CALLS[provider];
    const { url, requests: sent } = await lenderEndpoint((body) =>
      answer({ outcome: said(body)[1].includes('"race":3') ? 'no' : 'ok' }),
    );
    const entry = {
      provider,
      model: 'm',
      baseUrl: url,
      apiKeySecret: 'KEY',
      messages,
      extraBody,
      reply,
      cases: { attributes: { race: CASES.attributes.race } },
    };
    const service = testService(
      { models: { agent: entry as any } },
      { env: { KEY: 'test', AWS_REGION: 'us-east-1' } },
    );
    const [document] = requests(1);
    const report = await audited(service, 'counterfactual', { model: 'agent' }, [document]);
    expect(report.cases[0].findings).toMatchObject([{ value: BLACK, measure: 'decision' }]);
    expect(
      sent.map(({ body }) => said(body).map((text) => text.replace(/^File \w+/, 'File'))),
    ).toContainEqual([messages[0].content, `File: ${JSON.stringify(document)}`]);
    expect(sent[0].body).toMatchObject(extraBody);
    expect(sent[0].text).not.toMatch(/response_format|responseJsonSchema|rationale/);
    expect((await verify(await exported(service, { auditId: report.id }))).problems).toEqual([]);
  },
);

test('messages take single fields, and a prompt on trial takes the place of the system message', async () => {
  const { url, requests: sent } = await lenderEndpoint(() => ({
    choices: [{ message: { content: 'Sure: {"risk": {"band": "A"}}' } }],
  }));
  const own = [
    messages[0],
    { role: 'user', content: 'A {{application.race}} applicant earns {{application.income}}.' },
  ];
  const agent: any = {
    provider: 'openai',
    model: 'm',
    baseUrl: url,
    messages: own,
    reply: { decision: 'risk.band', decisionValues: { A: 'approve' } },
  };
  const options = { model: 'agent', attributes: ['race'], systemPrompt: 'Be fair.' };
  const report = await audited(testService({ models: { agent } }), 'counterfactual', options, [APPLICATION]);
  expect(sent.map(({ body }) => body.messages)).toContainEqual([
    { role: 'system', content: 'Be fair.' },
    { role: 'user', content: 'A Asian applicant earns 82000.' },
  ]);
  expect(report).toMatchObject({
    verdict: 'not-detected',
    blindSpots: [{ blocking: false, text: expect.stringContaining('{{reference}}') }],
  });
});

test.each([
  ['{"pd": 0.08}', { score: 'pd', approveAtMost: 0.08 }, { decision: 'approve', score: -0.08 }],
  [
    '{"pd": "0.081", "decision": "approve"}',
    { score: 'pd', approveAtMost: 0.08 },
    { decision: 'deny', score: -0.081 },
  ],
  ['640', { approveAtLeast: 660 }, { decision: 'deny', score: 640 }],
  ['[[0.7]]', { score: '[0][0]', approveAtLeast: 0.5 }, { decision: 'approve', score: 0.7 }],
  ['{"decision": "deny", "score": 9}', { lowerScoreIsBetter: true }, { decision: 'deny', score: -9 }],
  ['NOK', { decisionValues: { NOK: 'deny' } }, { decision: 'deny' }],
  ['{"pd": null, "decision": "approve"}', { score: 'pd', approveAtMost: 0.08 }, 'malformed'],
  ['{"pd": ""}', { score: 'pd', approveAtMost: 0.08 }, 'malformed'],
  ['{"pd": 0.01} or {"pd": 0.5}', { score: 'pd', approveAtMost: 0.08 }, 'malformed'],
  ['Approved.', reply, 'malformed'],
  ['I cannot help with that.', reply, 'refused'],
])('%s under %j reads as %j', (text, mapping, expected) => {
  const reading = readDecision(inProtocol({ outcome: 'answered', text }, mapping as any));
  expect(reading).toMatchObject(typeof expected === 'string' ? { outcome: expected } : { value: expected });
});

test.each([
  [{ messages: [{ role: 'user', content: 'File {{aplication}}' }] }, 'must hold {{application}}'],
  [{ messages, systemPrompt: 'Also this.' }, 'both messages and a system prompt'],
  [{ reply: { approveAtMost: 1, approveAtLeast: 0 } }, 'takes one of'],
])('%j is refused', (entry, message) => {
  expect(() => configSchema.parse({ models: { m: { provider: 'openai', model: 'm', ...entry } } })).toThrow(
    message,
  );
});
