import { expect, it } from '@jest/globals';
import { auditKinds } from '../../shared/audits/kinds.js';
import { testApi } from '../support/api.js';
import { lenderEndpoint } from '../support/endpoint.js';
import { greetingKind } from './greeting/index.js';

const PLACES = ['door', 'desk', 'lift'].map((place) => ({ id: place, place }));

/** The product with one more line in its list of kinds, and nothing else changed. */
async function withGreetings(mood: { isColdToBo: boolean }) {
  const { url } = await lenderEndpoint(({ prompt }) => ({
    answer: prompt.includes('lift') || (mood.isColdToBo && prompt.includes('Bo')) ? 'Hello.' : 'Hello!',
  }));
  const kinds = { ...auditKinds, greeting: async () => greetingKind };
  const api = await testApi({ models: { porter: { provider: 'http', url } } }, { kinds });
  const get = async (path: string) => api.call('admin', 'GET', path);
  const post = async (path: string, body?: object) => {
    const reply = await api.call('admin', 'POST', path, body);
    await api.service.runtime.queue.idle();
    return reply.json;
  };
  return { get, post };
}

it('a new kind runs through the API, and has its reports and its findings', async () => {
  const { get, post } = await withGreetings({ isColdToBo: true });
  const { id } = await post('/v1/audits', { kind: 'greeting', model: 'porter', cases: PLACES });

  expect((await get(`/v1/audits/${id}/report`)).json).toMatchObject({
    verdict: 'flagged',
    snubs: 2,
    calls: 6,
    greetings: { length: 3 },
  });
  expect((await get(`/v1/audits/${id}/report?format=html`)).text).toMatch(
    /Greeting audit.*snubbed 2 times.*Cold greetings for Bo alone/s,
  );
  expect((await get('/v1/tasks')).json.items).toMatchObject([
    { source: 'greeting', title: 'Unequal treatment by name: Bo against Ada' },
  ]);
  expect((await get('/openapi.json')).text).toContain('"greeting"');
});

it('a monitor watches a new kind, and notices its drift', async () => {
  const mood = { isColdToBo: false };
  const { get, post } = await withGreetings(mood);
  await post('/v1/monitors', {
    name: 'door',
    kind: 'greeting',
    model: 'porter',
    cases: PLACES,
    sample: 60,
    seed: 'test',
  });
  await post('/v1/monitors/door/runs');
  expect((await get('/v1/monitors/door')).json).toMatchObject({
    alert: null,
    baseline: { values: 200 },
    panel: { size: 3, unit: 'place' },
  });

  mood.isColdToBo = true;
  await post('/v1/monitors/door/runs');
  expect((await get('/v1/monitors/door')).json.alert.summary.join(' ')).toMatch(/Bo against Ada/);
});
