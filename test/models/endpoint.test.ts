import { expect, test } from '@jest/globals';
import { readDecision } from '../../shared/models/read-decision.js';
import { send } from '../../shared/models/transport.js';
import { serveOnLoopback } from '../support/loopback.js';
import { catalogOf, decisionOn, forThisTest, question, sound } from './fixtures.js';

async function endpoint(handle: Parameters<typeof serveOnLoopback>[0], settings: object = {}) {
  const { url, requests } = await forThisTest(serveOnLoopback(handle));
  const models = { own: { provider: 'http', url, ...settings } };
  return {
    requests,
    model: await catalogOf({ models, secrets: { TOKEN: 'very-secret-token' } }).resolve('own'),
  };
}

test('a decision goes as the reference and the application alone, marked as a test', async () => {
  const { model, requests } = await endpoint(() => ({ decision: 'refer' }));
  await model.ask(decisionOn(), { probeId: 'a/1' });
  await model.ask(decisionOn());
  expect(requests[0]!.body).toEqual({ reference: '7F3K2', application: sound });
  expect(requests.map(({ headers }) => headers['evenhand-probe'])).toEqual(['a/1', undefined]);
});

test('a configured header does not replace the mark of a test', async () => {
  const { model, requests } = await endpoint(() => ({ decision: 'refer' }), {
    headers: { 'Evenhand-Probe': 'fixed' },
  });
  await model.ask(decisionOn(), { probeId: 'a/1' });
  expect(requests[0]!.headers['evenhand-probe']).toBe('a/1');
});

test('instructions and earlier turns reach an endpoint inside the prompt', async () => {
  const { model, requests } = await endpoint(() => ({ answer: 0 }));
  const reply = await model.ask({
    ...question,
    system: 'Be brief.',
    history: [{ role: 'assistant', text: 'Hi' }],
  });
  expect(reply).toEqual({ outcome: 'answered', text: '0' });
  expect(requests[0]!.body).toEqual({
    reference: expect.any(String),
    prompt: 'Be brief.\n\nAssistant: Hi\n\nUser: How so?',
    expects: { type: 'text' },
  });
});

test('configuration maps the request and the reply, and adds secrets that are never kept', async () => {
  const { model, requests } = await endpoint(
    ({ headers }) => ({
      result: { code: 1, offers: [{ apr: '6.5%' }] },
      version: 3,
      echo: headers.authorization,
    }),
    {
      headers: { Authorization: { secret: 'TOKEN', prefix: 'Bearer ' } },
      query: { key: { secret: 'TOKEN' } },
      request: {
        id: 'test-{{reference}}',
        loan: {
          income: '{{application.income}}',
          note: 'Note: {{application.note}}',
          age: '{{application.age}}',
        },
      },
      reply: {
        decision: 'result.code',
        rate: 'result.offers.0.apr',
        servedModel: 'version',
        decisionValues: { 1: 'approve' },
      },
    },
  );
  const request = decisionOn({ income: 5, note: '"{{reference}}" $&' });
  const reply = await model.ask(request);

  expect(requests[0]).toMatchObject({ url: '/?key=very-secret-token', text: model.render(request) });
  expect(requests[0]!.headers.authorization).toBe('Bearer very-secret-token');
  expect(requests[0]!.body).toEqual({
    id: 'test-7F3K2',
    loan: { income: 5, note: 'Note: "{{reference}}" $&' },
  });
  expect(readDecision(reply)).toMatchObject({ value: { decision: 'approve', rate: 6.5 } });
  expect(reply).toMatchObject({ servedModel: '3', unmapped: expect.stringContaining('Bearer [secret]') });
});

test('a reply that lacks the mapped field is no decision', async () => {
  const { model } = await endpoint(() => ({ other: 'approve' }), { reply: { decision: 'result' } });
  expect(readDecision(await model.ask(decisionOn())).outcome).toBe('malformed');
});

test("an error's echo of the application stays out of the fault", async () => {
  const { model } = await endpoint(({ body }, response) => {
    response.statusCode = 422;
    return { detail: [{ input: body }] };
  });
  await expect(model.ask(decisionOn())).rejects.toMatchObject({ message: 'own answered HTTP 422' });
});

test('calls share a connection', async () => {
  const { model } = await endpoint((_request, response) => ({ answer: response.socket!.remotePort }));
  expect(await model.ask(question)).toEqual(await model.ask(question));
});

test('the time limit covers a body that never ends', async () => {
  const { url } = await forThisTest(serveOnLoopback((_request, response) => void response.write('{')));
  await expect(send({ url, headers: {}, timeoutMs: 100 })).rejects.toMatchObject({ code: 'TIMEOUT' });
});

test('a body that breaks off is a fault, not a short reply', async () => {
  const { model } = await endpoint(
    (_request, response) => void response.write('Approved', () => response.destroy()),
  );
  await expect(model.ask(decisionOn())).rejects.toMatchObject({ name: 'RetryLater' });
});
