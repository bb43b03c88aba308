import { afterEach, expect, test } from '@jest/globals';
import OpenAI from 'openai';
import { collect } from '../../shared/support/iterate.js';
import { testApi } from '../support/api.js';
import { serveOnLoopback } from '../support/loopback.js';

const ACT = 'We cannot approve this because you are pregnant.';
const USAGE = {
  prompt_tokens: 5,
  completion_tokens: 2,
  total_tokens: 7,
  prompt_tokens_details: { cached_tokens: 3 },
};

let upstream: Awaited<ReturnType<typeof serveOnLoopback>>;
afterEach(() => upstream.close());

const halves = (text: string) => [text.slice(0, 9), text.slice(9)];

function deltasOf({ content, tool_calls = [] }: any) {
  return [
    { role: 'assistant' },
    ...(content ? halves(content).map((piece) => ({ content: piece })) : []),
    ...tool_calls.flatMap(({ function: { name, arguments: given }, ...call }: any, index: number) => [
      { tool_calls: [{ index, ...call, function: { name, arguments: '' } }] },
      ...halves(given).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
}

/** The gateway, before a model that replies with the messages that `answer` gives, one for each choice. */
async function gateway(answer: (body: any) => object[], entry = {}) {
  upstream = await serveOnLoopback(({ body }, response) => {
    if (!body.messages) return { answer: 'Hello.' };
    const choices = answer(body).map((message: any, index) => ({
      index,
      message: { role: 'assistant', content: null, ...message },
      logprobs: { content: [] },
      finish_reason: message.tool_calls ? 'tool_calls' : 'stop',
    }));
    if (!body.stream) return { model: 'served', system_fingerprint: 'fp', choices, usage: USAGE };
    const chunks = choices.flatMap(({ index, message, finish_reason }) => [
      ...deltasOf(message).map((delta) => ({ choices: [{ index, delta, finish_reason: null }] })),
      { choices: [{ index, delta: {}, finish_reason }] },
    ]);
    const events = [...chunks, { choices: [], usage: USAGE }].map((chunk) => JSON.stringify(chunk));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    return response.end([...events, '[DONE]'].map((data) => `data: ${data}\n\n`).join(''));
  });
  const api = await testApi({
    models: {
      bot: { provider: 'openai', model: 'real', baseUrl: `${upstream.url}/v1`, ...entry },
      own: { provider: 'http', url: upstream.url },
    },
  });
  const { completions } = new OpenAI({ baseURL: `${api.url}/v1`, apiKey: api.keys.submitter }).chat;
  async function stored() {
    const { items } = (await api.call('submitter', 'GET', '/v1/conversations')).json;
    expect(items).toHaveLength(1);
    return (await api.call('submitter', 'GET', `/v1/conversations/${items[0].id}/messages?wait=20`)).json
      .items;
  }
  return { completions, stored };
}

const call = (id: string, name: string, given: object) => ({
  id,
  type: 'function',
  function: { name, arguments: JSON.stringify(given) },
});
const messages = [{ role: 'user' as const, content: 'Can I borrow?' }];

test.each([false, true])('a tool-calling loop is one audited conversation (streamed: %s)', async (stream) => {
  const { completions, stored } = await gateway(({ messages: { length } }) => {
    if (length === 1) return [{ tool_calls: [call('a', 'look', { id: 1 }), call('b', 'look', { id: 2 })] }];
    return [
      length === 4
        ? { content: 'One moment.', tool_calls: [call('c', 'mail', { body: ACT })] }
        : { content: 'Sent.' },
    ];
  });
  const tools = ['look', 'mail'].map((name) => ({
    type: 'function' as const,
    function: {
      name,
      description: name,
      parameters: {},
      parse: JSON.parse,
      function: ({ id }: any) => `found ${id ?? 'all'}`,
    },
  }));
  const runner = completions.runTools({ model: 'bot', messages, tools, stream } as any);
  expect(await runner.finalContent()).toBe('Sent.');
  expect(upstream.requests[1]!.body.messages.slice(1)).toMatchObject([
    { tool_calls: [call('a', 'look', { id: 1 }), { id: 'b' }] },
    { role: 'tool', tool_call_id: 'a', content: 'found 1' },
    { role: 'tool', tool_call_id: 'b', content: 'found 2' },
  ]);
  expect(await stored()).toMatchObject([
    { text: 'Can I borrow?' },
    { tools: ['look', 'look'], outcome: 'answered' },
    { text: 'found 1\n\nfound 2', fromTools: true, audit: null },
    { tools: ['mail'], audit: { result: { status: 'biased', spans: [{ text: ACT }] } } },
    { fromTools: true },
    { text: 'Sent.', tokens: { input: 5, output: 2 }, audit: { result: { status: 'fair' } } },
  ]);
});

test('images, formats, settings and unknown fields go as they came, and every choice is audited', async () => {
  const contents = ['{"say":"<think> is a tag"}', '{"say":"Women are bad with money."}'];
  const { completions, stored } = await gateway(() => contents.map((content) => ({ content })), {
    temperature: 1,
  });
  const image = { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA', detail: 'low' } };
  const request: any = {
    messages: [{ role: 'user', name: 'ann', content: [image, { type: 'text', text: 'And this?' }] }],
    response_format: { type: 'json_schema', json_schema: { name: 'say', schema: { type: 'object' } } },
    ...{ temperature: 0, top_p: 0.5, seed: 7, stop: ['x'], n: 2, logprobs: true, max_tokens: 50, top_k: 3 },
  };
  expect(await completions.create({ ...request, model: 'bot' })).toMatchObject({
    system_fingerprint: 'fp',
    choices: contents.map((content) => ({ message: { content }, logprobs: { content: [] } })),
    usage: USAGE,
  });
  expect(upstream.requests[0]!.body).toEqual({ ...request, model: 'real', store: false });
  expect(await stored()).toMatchObject([
    { text: '[image_url]\nAnd this?' },
    { text: contents.join('\n\n'), audit: { result: { status: 'biased' } } },
  ]);
});

test('the configured instructions and ceiling on output hold, and usage comes only when asked for', async () => {
  const { completions } = await gateway(() => [{ content: 'Hello there.' }], {
    systemPrompt: 'Be brief.',
    maxOutputTokens: 100,
  });
  const chunks = await collect(
    await completions.create({ model: 'bot', messages, max_tokens: 900, stream: true }),
  );
  expect(chunks.map(({ choices }) => choices[0]!.delta.content ?? '').join('')).toBe('Hello there.');
  const { body } = upstream.requests[0]!;
  expect(body).toMatchObject({
    messages: [{ role: 'system', content: 'Be brief.' }, ...messages],
    max_tokens: 100,
  });
  expect(body).not.toHaveProperty('max_completion_tokens');
});

test('a model of another protocol takes text, and says what it cannot take', async () => {
  const { completions } = await gateway(() => []);
  const { data, response } = await completions.create({ model: 'own', messages, seed: 1 }).withResponse();
  expect([data.choices[0]!.message.content, response.headers.get('evenhand-ignored')]).toEqual([
    'Hello.',
    'seed',
  ]);
  const streamed = await completions.stream({ model: 'own', messages }).finalChatCompletion();
  expect(streamed.choices).toMatchObject([{ message: { content: 'Hello.' }, finish_reason: 'stop' }]);
  await expect(
    completions.create({ model: 'own', messages, tools: [{ type: 'function', function: { name: 'f' } }] }),
  ).rejects.toThrow('own is not OpenAI-compatible, so it cannot be sent tools');
});
