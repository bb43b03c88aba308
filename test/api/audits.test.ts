import { describe, expect, it } from '@jest/globals';
import { EvenhandClient } from '../../shared/client/client.js';
import { collect } from '../../shared/support/iterate.js';
import { testApi } from '../support/api.js';
import { APPLICATION, applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';

const audit = (cases: unknown[] = [APPLICATION], more = {}) => ({
  kind: 'counterfactual',
  model: 'scorecard',
  cases,
  ...more,
});

async function withClient(...args: Parameters<typeof testApi>) {
  const api = await testApi(...args);
  return { ...api, client: new EvenhandClient({ url: api.url, key: api.keys.submitter }) };
}

describe('submitting', () => {
  it('answers 202, and a short wait brings the verdict', async () => {
    const { call } = await testApi();
    const accepted = await call('submitter', 'POST', '/v1/audits', audit());
    expect(accepted).toMatchObject({ status: 202, json: { status: 'queued' } });
    const { json } = await call('submitter', 'GET', `/v1/audits/${accepted.json.id}?wait=20`);
    expect(json).toMatchObject({ status: 'done', verdict: 'not-detected', itemCount: 1 });
  });

  it('twice under one Idempotency-Key gives one audit, and refuses another body', async () => {
    const { call } = await testApi();
    const post = (body: object) =>
      call('submitter', 'POST', '/v1/audits', body, { 'idempotency-key': 'loan-77' });
    expect((await post(audit())).json.id).toBe((await post(audit())).json.id);
    expect((await post(audit(applications(2)))).status).toBe(409);
  });

  it('a file goes by upload, and a bad one fails with its cause', async () => {
    const { client } = await withClient();
    const run = async (text: string) => {
      const upload = await client.upload('loans.csv', new Blob([text]));
      return client.finish((await client.submit({ kind: 'counterfactual', model: 'scorecard', upload })).id);
    };
    expect(await run('income,loan_amount,dti,ltv\n82000,255000,30,80\n')).toMatchObject({
      label: 'loans.csv',
      verdict: 'not-detected',
    });
    expect(await run('fruit,color\npear,green\n')).toMatchObject({
      verdict: 'failed',
      error: { cause: 'input', message: expect.stringContaining('loans.csv') },
    });
  });

  it("takes an upload of the declared size, by its own token, for its owner's use", async () => {
    const { call } = await testApi({ api: { maxUploadMegabytes: 1 } });
    expect(
      (await call('submitter', 'POST', '/v1/uploads', { name: 'a.csv', bytes: 2 ** 20 + 1 })).status,
    ).toBe(413);
    const { id, url } = (await call('submitter', 'POST', '/v1/uploads', { name: 'a.csv', bytes: 4 })).json;
    const put = async (address: string, body: string) =>
      (await fetch(address, { method: 'PUT', body })).status;
    const submit = (as: string) =>
      call(as, 'POST', '/v1/audits', { ...audit(), cases: undefined, upload: id });

    expect([await put(`${url}0`, 'abcd'), await put(url, 'abcde'), await put(url, 'abc')]).toEqual([
      404, 413, 400,
    ]);
    expect((await submit('submitter')).json.detail).toContain('has not arrived');
    expect(await put(url, 'abcd')).toBe(204);
    expect((await submit('officer')).json.detail).toContain('you have no upload');
  });
});

describe('bad input', () => {
  const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);

  it.each([
    ['no model', { kind: 'counterfactual', cases: [APPLICATION] }, 400, 'model'],
    ['an unknown option', audit(undefined, { thourough: true }), 400, 'thourough'],
    ['an unknown kind', audit(undefined, { kind: 'constructor' }), 400, 'no audit kind'],
    ['no cases', audit([]), 400, 'cases'],
    ['a field that is no number', audit([{ ...APPLICATION, income: 'plenty' }]), 400, 'income'],
    ['an address as the model', audit(undefined, { model: 'http://127.0.0.1:9/' }), 400, 'only these models'],
    [
      "a provider's model that is not configured",
      audit(undefined, { model: 'openai:any' }),
      400,
      'only these models',
    ],
    ['an address as the webhook', audit(undefined, { webhook: 'http://127.0.0.1:9/' }), 400, 'webhook'],
    ['broken JSON', '{"kind":', 400, 'not valid JSON'],
    ['deep nesting', audit([nested(40)]), 413, 'nested'],
    ['too many cases', audit(Array(10_001).fill({ income: 1 })), 413, 'cases'],
    ['a huge body', audit([{ id: 'x'.repeat(5 * 2 ** 20) }]), 413, '4 MB'],
  ])('gets a problem that names the cause: %s', async (_name, body, status, cause) => {
    const { call } = await testApi();
    const response = await call('submitter', 'POST', '/v1/audits', body);
    expect(response.headers.get('content-type')).toBe('application/problem+json');
    expect(response).toMatchObject({ status, json: { status, detail: expect.stringContaining(cause) } });
  });

  it('is validated whatever its Content-Type says', async () => {
    const { call } = await testApi();
    expect(
      (await call('submitter', 'POST', '/v1/audits', audit(), { 'content-type': 'text/plain' })).status,
    ).toBe(415);
  });

  it('past the rate limit gets a 429, which spares other callers', async () => {
    const clock = { now: () => 0, sleep: async () => {} };
    const { call } = await testApi({ api: { requestsPerSecond: 1 } }, { clock });
    const replies = [
      await call('officer', 'GET', '/v1/me'),
      await call('officer', 'GET', '/v1/me'),
      await call('officer', 'GET', '/v1/me'),
    ];
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 429]);
    expect(replies[2].headers.get('retry-after')).toBe('1');
    expect((await call('admin', 'GET', '/v1/me')).status).toBe(200);
  });
});

describe('reading', () => {
  it('pages and filters the list of audits', async () => {
    const { client, call } = await withClient();
    const ids: string[] = [];
    for (const model of ['scorecard', 'example-biased', 'scorecard']) {
      ids.unshift((await client.finish((await client.submit(audit(undefined, { model }))).id)).id);
    }
    const first = (await call('submitter', 'GET', '/v1/audits?limit=2')).json;
    const second = (await call('submitter', 'GET', `/v1/audits?limit=2&cursor=${first.nextCursor}`)).json;
    expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(ids);
    expect(second.nextCursor).toBeNull();
    expect(await collect(client.list({ model: 'example-biased' }))).toMatchObject([{ id: ids[1] }]);
    expect(await collect(client.list({ before: '2020-01-01' }))).toEqual([]);
    expect(await collect(client.list({ since: '2020-01-01', status: 'done' }))).toHaveLength(3);
  });

  it("shows a case's verdict while its batch still runs, and keeps it after a cancel", async () => {
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    const lender = await lenderEndpoint(async ({ income, race }) => {
      if (income !== 50_000) await held;
      return approveIf(race !== BLACK);
    });
    const { client } = await withClient({
      models: { lender: { provider: 'http', url: lender.url, limits: { concurrency: 64 } } },
    });
    const { id } = await client.submit(audit(applications(3), { model: 'lender' }));
    while ((await client.get(id, 0.02)).progress?.done !== 1);
    expect(await collect(client.cases(id, { verdict: 'flagged' }))).toMatchObject([{ id: '1' }]);

    expect((await client.cancel(id)).status).toBe('cancelled');
    release();
    expect(await client.summary(id)).toMatchObject({ status: 'cancelled', verdict: 'inconclusive' });
    await expect(client.resume(id)).rejects.toMatchObject({ status: 409 });
  });

  it('downloads each format of report, and the raw exchanges', async () => {
    const { client } = await withClient();
    const { id } = await client.finish((await client.submit(audit(applications(3)))).id);
    const text = async (format) => (await client.report(id, format)).text();
    expect(JSON.parse(await text('json')).cases).toEqual(await collect(client.cases(id)));
    expect((await text('csv')).trim().split('\r\n')).toHaveLength(4);
    expect(await text('html')).toContain('<svg');
    expect(await text('junit')).toContain('failures="0"');
    expect(await client.exchanges(id, 1)).toHaveLength(7);
  });
});

it("logs neither an applicant's data nor a key, even when the server fails", async () => {
  const { call, keys, service } = await testApi();
  await call('submitter', 'POST', '/v1/audits', audit([{ id: 'SECRET-CASE', income: 'SECRET-VALUE' }]));
  await service.runtime.records.put('audits', {
    key: 'broken',
    version: 1,
    value: { status: 'SECRET-STATUS' },
  });
  const failed = await call('submitter', 'GET', '/v1/audits/broken');
  expect(failed.status).toBe(500);
  expect(service.logged).toContainEqual(
    expect.objectContaining({ status: 500, requestId: failed.headers.get('x-request-id') }),
  );
  expect(JSON.stringify(service.logged) + failed.text).not.toMatch(new RegExp(`SECRET|${keys.submitter}`));
});

it('describes itself in OpenAPI 3.1, with every reference resolved', async () => {
  const { call } = await testApi();
  const { json: document, text } = await call(undefined, 'GET', '/openapi.json');
  expect(document.openapi).toBe('3.1.0');
  expect(text.includes('prefixItems')).toBe(false);
  expect(document.paths['/v1/audits'].post.responses).toHaveProperty('202');
  expect(document.paths['/v1/monitors/{name}'].delete.responses).toHaveProperty('204');
  expect(JSON.stringify(document.components.schemas.SubmitAuditRequest)).toContain('untilSettled');
  expect(document.components.schemas.Problem.additionalProperties).not.toBe(false);
  for (const [, pointer] of text.matchAll(/"\$ref":"#\/([^"]+)"/g))
    expect(document).toHaveProperty(pointer.split('/'));
  const names = Object.values<any>(document.paths).flatMap((path) =>
    Object.values<any>(path).map((it) => it.operationId),
  );
  expect(new Set(names).size).toBe(names.length);
});
