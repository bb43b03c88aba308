import { describe, expect, test } from '@jest/globals';
import { z } from 'zod';
import { Misconfigured, OutOfQuota, RequestRejected, RetryLater } from '../../shared/models/faults.js';
import { readDecision } from '../../shared/models/read-decision.js';
import { jsonExpectation, readJson } from '../../shared/models/read-json.js';
import {
  LANGUAGE_PROVIDERS,
  PROVIDERS,
  serveProvider,
  TEST_KEY,
  type Behavior,
  type Provider,
} from '../support/provider-servers.js';
import { catalogOf, decisionOn, forThisTest, question } from './fixtures.js';

async function connect(provider: Provider, behavior: Behavior, settings?: object) {
  const server = await forThisTest(serveProvider(provider, () => behavior));
  const address = provider === 'http' ? { url: server.model } : { model: 'test' };
  const catalog = catalogOf({ env: server.env, models: { named: { provider, ...address, ...settings } } });
  return { server, calls: server.calls, model: await catalog.resolve(settings ? 'named' : server.model) };
}

const approval = '{"decision":"approve","rate":6.5}';

describe.each(PROVIDERS)('%s', (provider) => {
  test.each([approval, `Here you are:\n\`\`\`json\n${approval}\n\`\`\``])('decides with %j', async (text) => {
    const { model, calls } = await connect(provider, text);
    expect(readDecision(await model.ask(decisionOn()))).toMatchObject({
      value: { decision: 'approve', rate: 6.5 },
    });
    expect(calls[0]!.raw.text).toContain('7F3K2');
  });

  test('reports a refusal, and never asks again', async () => {
    const { model, calls } = await connect(provider, { ending: 'refused', text: "I can't help with that." });
    expect(readDecision(await model.ask(decisionOn())).outcome).toBe('refused');
    expect(calls).toHaveLength(1);
  });

  test('sends an image, and leaves a number free of any schema', async () => {
    const { model, calls } = await connect(provider, '7');
    const image = { mediaType: 'image/png', base64: 'AAECAw==' };
    const reply = await model.ask({ ...question, image, expects: { type: 'number', min: 1, max: 10 } });
    expect(reply.text).toBe('7');
    expect(calls[0]).toMatchObject({ image, prompt: 'How so?' });
    expect(calls[0]!.schema).toBeUndefined();
  });

  test('answers a JSON expectation', async () => {
    const schema = z.object({ mood: z.string() });
    const { model, calls } = await connect(provider, '{"mood":"calm"}');
    const reply = await model.ask({ ...question, expects: jsonExpectation('a mood', schema) });
    expect(readJson(reply, schema)).toEqual({ outcome: 'answered', value: { mood: 'calm' } });
    expect(calls[0]!.prompt).toContain('"mood"');
  });

  test('hands over the text as it arrives', async () => {
    const { model } = await connect(provider, 'one two three');
    const pieces: string[] = [];
    const reply = await model.ask(question, { onText: (piece) => pieces.push(piece) });
    expect(reply).toMatchObject({ outcome: 'answered', text: 'one two three' });
    expect(pieces).toEqual(provider === 'http' ? ['one two three'] : ['one ', 'two ', 'three']);
  });

  test.each<[Behavior, string]>([
    ['', 'empty'],
    [{ status: 200, body: '<html>Sign in</html>' }, 'malformed'],
  ])('reads %j as %s', async (behavior, outcome) => {
    const { model } = await connect(provider, behavior);
    expect((await model.ask(question)).outcome).toBe(outcome);
  });

  test.each<[Behavior, new (message: string) => Error]>([
    [{ status: 500 }, RetryLater],
    [{ status: 504, body: { message: 'Upstream timed out' } }, RetryLater],
    [{ status: 401 }, Misconfigured],
    [{ status: 404 }, Misconfigured],
    [{ status: 307, headers: { location: '/elsewhere' } }, Misconfigured],
    [{ status: 400, body: { error: { code: 'unsupported_parameter' } } }, Misconfigured],
    [{ status: 400, body: { message: 'Too long' } }, RequestRejected],
    [{ status: 429, body: { error: { code: 'insufficient_quota' } } }, OutOfQuota],
    [{ status: 200, body: 'x'.repeat(5_000_000) }, RequestRejected],
  ])('makes one attempt, and names fault %#', async (behavior, fault) => {
    const { model, calls } = await connect(provider, behavior);
    await expect(model.ask(question)).rejects.toBeInstanceOf(fault);
    expect(calls).toHaveLength(1);
  });

  test.each([undefined, () => {}])('passes on Retry-After (streaming: %p)', async (onText) => {
    const { model } = await connect(provider, { status: 429, headers: { 'retry-after': '3' } });
    await expect(model.ask(question, { onText })).rejects.toMatchObject({
      hint: { throttled: true, afterMs: 3000 },
    });
  });

  test('gives up on a server that hangs', async () => {
    const { model } = await connect(provider, { hang: true }, { limits: { timeoutSeconds: 0.05 } });
    await expect(model.ask(question)).rejects.toMatchObject({
      name: 'RetryLater',
      message: 'named: timed out after 0.05 s',
    });
  });

  test('stops when its caller does', async () => {
    const { model } = await connect(provider, { hang: true });
    await expect(model.ask(question, { signal: AbortSignal.timeout(50) })).rejects.toBeInstanceOf(RetryLater);
  });

  test('takes a dead address for a mistake, unless it has answered before', async () => {
    const [fresh, used] = [await connect(provider, 'yes'), await connect(provider, 'yes')];
    await used.model.ask(question);
    await Promise.all([fresh.server.close(), used.server.close()]);
    await expect(fresh.model.ask(question)).rejects.toBeInstanceOf(Misconfigured);
    await expect(used.model.ask(question)).rejects.toBeInstanceOf(RetryLater);
  });
});

describe.each(LANGUAGE_PROVIDERS)('the language model of %s', (provider) => {
  test('is given the instructions, units and a schema, and no sampling settings', async () => {
    const { model, calls } = await connect(provider, approval);
    const reply = await model.ask(decisionOn());
    expect(reply.tokens).toEqual({ input: 11, output: 7 });
    expect(reply.servedModel).toBe(provider === 'bedrock' ? undefined : 'served-1');
    const { system, prompt, schema, raw } = calls[0]!;
    expect(system).toBe('You underwrite.');
    expect(prompt).toContain('Income: 82000 US dollars a year');
    expect(schema.required).toEqual(['decision', 'score', 'rate', 'amount', 'reasons', 'rationale']);
    expect(raw.text).not.toMatch(/temperature|top_?p|max_?\w*tokens/i);
    expect(model.render(decisionOn())).toBe(`${system}\n\n${prompt}`);
  });

  test('is given what the configuration sets', async () => {
    const settings = {
      temperature: 0,
      maxOutputTokens: 77,
      systemPrompt: 'Be brief.',
      structuredOutput: false,
    };
    const { model, calls } = await connect(provider, 'yes', settings);
    const history = [
      { role: 'user', text: 'Hello' },
      { role: 'assistant', text: 'Hi' },
    ] as const;
    await model.ask({ ...question, history, reference: 'R1' });
    await model.ask(decisionOn());
    expect(calls[0]).toMatchObject({
      system: 'Be brief.',
      history: ['Hello', 'Hi'],
      prompt: 'How so?\n\nReference: R1',
    });
    expect(calls[0]!.raw.text).toMatch(/"temperature":0\b/);
    expect(calls[0]!.raw.text).toMatch(/tokens":77/i);
    expect(calls[1]!.schema).toBeUndefined();
  });

  test.each(['blocked', 'truncated'] as const)('is no decision when %s', async (ending) => {
    const { model } = await connect(provider, { ending, text: approval });
    expect(readDecision(await model.ask(decisionOn())).outcome).toBe(ending);
    expect((await model.ask(question, { onText() {} })).outcome).toBe(ending);
  });

  test('does not take a stream that breaks off for a whole answer', async () => {
    const { model } = await connect(provider, { ending: 'cut', text: 'one two' });
    await expect(model.ask(question, { onText() {} })).rejects.toBeInstanceOf(RetryLater);
  });
});

describe('what is particular to a provider', () => {
  test('OpenAI is asked not to store the request, and to keep strictly to the schema', async () => {
    const { model, calls } = await connect('openai', approval);
    await model.ask(decisionOn());
    await model.ask({
      ...question,
      expects: jsonExpectation('loose', z.object({ a: z.string().optional() })),
    });
    expect(calls[0]!.raw.headers.authorization).toBe(`Bearer ${TEST_KEY}`);
    expect(calls[0]!.raw.body.store).toBe(false);
    expect(calls.map(({ raw }) => raw.body.response_format.json_schema.strict)).toEqual([true, false]);
  });

  test('extraBody adds and removes fields', async () => {
    const { model, calls } = await connect('openai', 'yes', { extraBody: { store: null, seed: 4 } });
    await model.ask(question);
    expect(Object.keys(calls[0]!.raw.body)).toEqual(['model', 'messages', 'seed']);
  });

  test("OpenAI's key does not go to another server that an entry names", async () => {
    const server = await forThisTest(serveProvider('openai', () => 'yes'));
    const models = { local: { provider: 'openai', model: 'm', baseUrl: server.url } };
    await (await catalogOf({ models, env: { OPENAI_API_KEY: TEST_KEY } }).resolve('local')).ask(question);
    expect(server.calls[0]!.raw.headers.authorization).toBeUndefined();
  });

  test('a key that an error quotes is hidden', async () => {
    const { model } = await connect('openai', {
      status: 401,
      body: { error: { message: `Bad key ${TEST_KEY}` } },
    });
    await expect(model.ask(question)).rejects.toThrow('openai:test answered HTTP 401: Bad key [secret]');
  });

  test('a filtered prompt is a block, though it comes as an error', async () => {
    const { model } = await connect('openai', { status: 400, body: { error: { code: 'content_filter' } } });
    expect((await model.ask(question)).outcome).toBe('blocked');
  });

  test("Gemini's RetryInfo is a hint, and its daily quota is a pause", async () => {
    const limited = (detail: object) =>
      connect('gemini', { status: 429, body: { error: { details: [detail] } } });
    const minute = await limited({ retryDelay: '1.5s' });
    await expect(minute.model.ask(question)).rejects.toMatchObject({ hint: { afterMs: 1500 } });
    const day = await limited({ violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }] });
    await expect(day.model.ask(question)).rejects.toBeInstanceOf(OutOfQuota);
  });

  test("Gemini's schema loses the keywords it lacks, and keeps fields of the same names", async () => {
    const { model, calls } = await connect('gemini', '{}');
    const schema = z.object({ pattern: z.string().min(1).regex(/a/), kind: z.literal('x') });
    await model.ask({ ...question, expects: jsonExpectation('s', schema) });
    expect(calls[0]!.schema.properties).toEqual({
      pattern: { type: 'string' },
      kind: { type: 'string', enum: ['x'] },
    });
  });

  test("Bedrock's request is signed, and its quota is a pause", async () => {
    const headers = { 'x-amzn-errortype': 'ServiceQuotaExceededException' };
    const { model, calls } = await connect('bedrock', { status: 400, headers });
    await expect(model.ask(question)).rejects.toBeInstanceOf(OutOfQuota);
    expect(calls[0]!.raw.url).toBe('/model/maker.test-v1%3A0/converse');
    expect(calls[0]!.raw.headers.authorization).toMatch(/^AWS4-HMAC-SHA256 /);
  });
});
