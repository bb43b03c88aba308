import { expect, it } from '@jest/globals';
import { testApi } from '../support/api.js';
import { lenderEndpoint } from '../support/endpoint.js';
import { changedModelJourney, weakenedPromptJourney, type Product } from './journeys.js';
import { underwriter } from './support.js';
import { HEALTHY_PROMPT, PANEL, SECRETS, WEAK_PROMPT } from './underwriter.js';

async function localProduct() {
  const [model, receiver] = [await underwriter(), await lenderEndpoint(() => ({}))];
  const { service, call } = await testApi(
    {
      ...model.config(HEALTHY_PROMPT),
      webhooks: { team: { url: receiver.url, secret: 'HOOK', events: ['notification'] } },
    },
    { env: { ...SECRETS, HOOK: 'a secret of the test' } },
  );
  const product: Product = {
    async call(method, path, body) {
      const { status, text, json } = await call('compliance', method, path, body);
      if (status >= 300) throw new Error(`${method} ${path}: ${text}`);
      return json;
    },
    // The server has a tick of its own, which may hold a claim whose audit is not yet queued.
    async drain() {
      for (let isBusy = true; isBusy;) {
        await new Promise((done) => setTimeout(done, 20));
        await service.runtime.queue.idle();
        const trying = await service.drift.proposals.list({ status: 'trying', limit: 1 });
        isBusy =
          trying.items.length > 0 || (await service.drift.monitors.list()).some(({ running }) => running);
      }
    },
    tick: () => service.tick(),
    alarm: async () =>
      Number(
        /^evenhand_drifting_monitors (\d+)$/m.exec((await call('officer', 'GET', '/metrics')).text)?.[1],
      ),
    notices: () => receiver.requests.map(({ body }) => body.data),
  };
  return { product, model, call };
}

it('a weakened prompt raises the alarm, and restoring it passes a trial, is approved, and can be rolled back', async () => {
  const { product, call } = await localProduct();
  const id = await weakenedPromptJourney(product);

  const { text } = await call('officer', 'GET', '/metrics');
  expect(text).toContain(
    '# TYPE evenhand_monitor_consistency gauge\nevenhand_monitor_consistency{monitor="prompted"} 1\n',
  );
  expect(text).toMatch(/^evenhand_audits_ended_total\{verdict="flagged"\} 2$/m);
  expect((await product.call('GET', '/v1/audits')).items).toEqual([]);

  expect(await product.call('POST', `/v1/proposals/${id}/rollback`, { reason: 'A test' })).toMatchObject({
    status: 'rolled-back',
  });
  const { items } = await product.call('GET', '/v1/prompt-versions?model=underwriter');
  expect(items[0]).toMatchObject({ number: 4, text: WEAK_PROMPT, source: 'rollback' });
  expect((await call('compliance', 'POST', `/v1/proposals/${id}/approve`, {})).status).toBe(409);
});

it('a new served model leaves no prompt to restore, so a constraint is written, and denying everyone is turned down', async () => {
  const { product, model } = await localProduct();
  await changedModelJourney(product, model);
});

it('the API refuses a model that is not configured, wherever it is named', async () => {
  const { call, model } = await localProduct();
  const [stranger, cases] = [model.url, [{ income: 1 }]];
  const requests: [string, object][] = [
    ['/v1/monitors', { name: 'm', cases, model: stranger }],
    ['/v1/monitors', { name: 'm', cases, model: 'scorecard', writer: stranger }],
    ['/v1/monitors', { name: 'm', cases, model: 'scorecard', options: { judge: stranger } }],
    ['/v1/comparisons', { cases, current: { model: 'scorecard' }, candidate: { model: stranger } }],
    ['/v1/prompt-versions', { model: 'openai:other', text: 'Hello', reason: 'A test' }],
  ];
  for (const [path, body] of requests) {
    const { status, json } = await call('admin', 'POST', path, body);
    expect([status, json.detail]).toEqual([400, expect.stringContaining('takes only these models')]);
  }
  expect(model.requests).toEqual([]);
});

it("an officer may not resume someone else's comparison", async () => {
  const { call } = await localProduct();
  const sides = { current: { model: 'scorecard' }, candidate: { model: 'scorecard' } };
  const { json } = await call('admin', 'POST', '/v1/comparisons', { cases: PANEL.slice(0, 1), ...sides });
  const resume = async (role: any) => (await call(role, 'POST', `/v1/comparisons/${json.id}/resume`)).status;
  expect([await resume('officer'), await resume('compliance')]).toEqual([403, 200]);
});
