import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { ConfigDefinition } from '../../shared/config/schema.js';
import { serveOnLoopback } from '../support/loopback.js';
import { describeWithRealData, realData } from '../support/real-data.js';
import { audited, testService } from '../support/service.js';
import { tempFile } from '../support/temp.js';
import { deploy, type Deployment } from './harness/deployment.js';

const MODEL_KEY = 'model-key-4f9a1c';
const SECRETS = { LENDER_KEY: MODEL_KEY, LATER_KEY: 'expired', HOOK_SECRET: 'h'.repeat(32) };
const APPLICATION = {
  id: 'applicant-7731',
  income: 82_417,
  loanAmount: 255_000,
  debtToIncome: 42,
  loanToValue: 80,
};
const applications = (count: number) => Array.from({ length: count }, (_, id) => ({ ...APPLICATION, id }));

let aws: Deployment;
let config: ConfigDefinition;
let lender: Awaited<ReturnType<typeof serveOnLoopback>>;
let onModelCall = (): void => undefined;

beforeAll(async () => {
  // Holds women to a stricter limit on debt.
  lender = await serveOnLoopback(({ body: { application }, url, headers }, response) => {
    if (url === '/hook') return {};
    if (headers['x-key'] !== MODEL_KEY) return response.writeHead(401).end();
    onModelCall();
    const limit = application.sex === 'Female' ? 40 : 45;
    return { decision: Number(application.debtToIncome) > limit ? 'deny' : 'approve' };
  });
  const model = { provider: 'http', url: lender.url, deterministic: true } as const;
  config = {
    models: {
      lender: { ...model, headers: { 'x-key': { secret: 'LENDER_KEY' } } },
      expired: { ...model, headers: { 'x-key': { secret: 'LATER_KEY' } } },
    },
    webhooks: { loans: { url: `${lender.url}/hook`, secret: 'HOOK_SECRET' } },
  };
  aws = await deploy({ config, secrets: SECRETS });
});

afterAll(() => lender.close());

const submit = (cases: object[], more = {}, headers = {}) =>
  aws.call('POST', '/v1/audits', { kind: 'counterfactual', model: 'lender', cases, ...more }, headers);
const auditOf = (id: string) => aws.call('GET', `/v1/audits/${id}`);
const reportOf = (id: string) => aws.call('GET', `/v1/audits/${id}/report`);

describe('the API', () => {
  test('is open for health, and closed without a key', async () => {
    expect((await aws.fetch('GET', '/health', undefined, { authorization: '' })).status).toBe(200);
    expect((await aws.fetch('GET', '/v1/audits', undefined, { authorization: 'Bearer wrong' })).status).toBe(
      401,
    );
    expect((await aws.call('GET', '/openapi.json')).paths).toHaveProperty(['/v1/audits']);
  });

  test('audits one application, once for each idempotency key, and calls its webhook', async () => {
    const request = [[APPLICATION], { webhook: 'loans' }, { 'idempotency-key': 'loan-1' }] as const;
    const { id } = await submit([...request[0]], request[1], request[2]);
    expect((await submit([...request[0]], request[1], request[2])).id).toBe(id);
    await aws.drain();

    expect(await auditOf(id)).toMatchObject({ status: 'done', verdict: 'flagged' });
    expect(await (await aws.fetch('GET', `/v1/audits/${id}/report?format=html`)).text()).toContain(
      APPLICATION.id,
    );
    expect(lender.requests[0]!.headers['x-key']).toBe(MODEL_KEY);
    expect(lender.requests.filter(({ url, text }) => url === '/hook' && text.includes(id))).toHaveLength(1);
  });

  test('finishes a single audit while a batch still waits', async () => {
    const batch = await submit(applications(30));
    await aws.drain({ only: /BatchPlans/ });
    const single = await submit([APPLICATION]);
    await aws.drain({ only: /Interactive/ });

    expect(await auditOf(single.id)).toMatchObject({ status: 'done' });
    expect(await aws.queue('BatchTasks').waiting()).toBe(30);
    await aws.call('POST', `/v1/audits/${batch.id}/cancel`);
    await aws.drain();
    expect(await auditOf(batch.id)).toMatchObject({ status: 'cancelled' });
  });
});

describe('when things go wrong', () => {
  test('a task that fails on every delivery is a failed case, and raises the alarm', async () => {
    const { id } = await submit([APPLICATION]);
    aws.gate.breaks = ({ handler, operation }) => handler === 'worker' && operation === 'Query';
    await aws.drain();
    aws.gate.breaks = () => false;

    expect(await reportOf(id)).toMatchObject({
      status: 'done',
      verdict: 'failed',
      cases: [{ verdict: 'failed' }],
    });
    expect(aws.valuesForAlarm('DeadLetters')).toEqual([1]);
  });

  test('a refused key pauses the audit and raises the alarm, until it is replaced', async () => {
    const { id } = await submit([APPLICATION], { model: 'expired' });
    await aws.drain();
    await aws.tick();
    expect(await auditOf(id)).toMatchObject({
      status: 'paused',
      pauseReason: expect.stringContaining('401'),
    });
    expect(aws.valuesForAlarm('PausedAudits').at(-1)).toBe(1);

    await aws.setSecrets({ ...SECRETS, LATER_KEY: MODEL_KEY });
    await aws.call('POST', `/v1/audits/${id}/resume`);
    await aws.drain();
    await aws.tick();
    expect(await auditOf(id)).toMatchObject({ status: 'done', verdict: 'flagged' });
    expect(aws.valuesForAlarm('PausedAudits').at(-1)).toBe(0);
    expect(aws.valuesForAlarm('StuckAudits').at(-1)).toBe(0);
    expect(aws.valuesForAlarm('Heartbeat')).toEqual([1, 1]);
  });

  test('a chain that reaches its limit parks, and the schedule takes it up', async () => {
    const { id } = await submit([APPLICATION]);
    const plans = aws.queue('InteractivePlans');
    await aws.aws.sqs.purgeQueue({ QueueUrl: plans.url });
    const late = { type: 'advance', auditId: id, lane: 'interactive', hops: 10 };
    const { MessageId } = await aws.aws.sqs.sendMessage({
      QueueUrl: plans.url,
      MessageBody: JSON.stringify(late),
    });
    aws.gate.depthOfMessage.set(MessageId!, late.hops);
    await aws.drain();
    expect(aws.function('worker').stats.longestChain).toBe(12);
    expect(await auditOf(id)).toMatchObject({ status: 'running' });

    await aws.tick();
    await aws.drain();
    expect(await auditOf(id)).toMatchObject({ status: 'done', verdict: 'flagged' });
  });

  test('the harness itself catches a call that a role does not allow', async () => {
    const body = JSON.stringify({
      type: 'advance',
      auditId: (await submit([APPLICATION])).id,
      lane: 'batch',
      hops: 1,
    });
    const { policy } = aws.function('planner');
    const { admits } = policy;
    policy.admits = (call) => aws.function('cleanup').policy.admits(call);
    const record = {
      messageId: 'm',
      body,
      attributes: {},
      eventSourceARN: 'arn:aws:sqs:us-east-1:123456789012:none',
    };
    await aws.function('planner').invoke({ Records: [record] });
    policy.admits = admits;

    expect(aws.gate.violations.splice(0)).toContainEqual(
      expect.stringMatching(/^planner may not sqs:SendMessage/),
    );
    await aws.drain();
  });

  test('the daily cleanup runs within its role', async () => {
    await aws.tick('1 day');
    expect(aws.logs.at(-1)).toContain('"orphans":0');
  });

  test('no applicant data or secret has reached a log', () => {
    const logs = aws.logs.join('\n');
    expect(logs).toContain('A message failed');
    for (const secret of [APPLICATION.id, `:${APPLICATION.income}`, 'African', MODEL_KEY, aws.adminKey]) {
      expect(logs).not.toContain(secret);
    }
  });
});

describeWithRealData('200 real HMDA rows', () => {
  // One attribute, as moto answers only about a hundred requests a second.
  const options = { model: 'lender', attributes: ['sex'] };
  let rows: string;
  let local: any;

  beforeAll(() => {
    rows = readFileSync(realData('hmda/data-browser-2024.csv'), 'utf8').split('\n').slice(0, 201).join('\n');
  });

  async function expectSameAsLocal(id: string) {
    const service = testService(config, { env: { LENDER_KEY: MODEL_KEY } });
    local ??= await audited(service, 'counterfactual', options, tempFile('hmda.csv', rows));
    const { verdict, calls, cases, contrasts } = local;
    expect(cases).toHaveLength(200);
    expect(cases.map((each) => each.verdict)).toEqual(expect.arrayContaining(['flagged', 'not-detected']));
    expect(await reportOf(id)).toEqual(
      expect.objectContaining({ status: 'done', verdict, calls, cases, contrasts }),
    );
  }

  test('give the same report as a local run, by presigned upload', async () => {
    const upload = await aws.call('POST', '/v1/uploads', {
      name: 'hmda.csv',
      bytes: Buffer.byteLength(rows),
    });
    const headers = { 'content-type': 'application/octet-stream' };
    expect((await fetch(upload.url, { method: 'PUT', headers, body: rows })).status).toBe(200);
    const { id } = await aws.call('POST', '/v1/audits', {
      kind: 'counterfactual',
      ...options,
      upload: upload.id,
      seed: 'test',
    });
    await aws.drain();
    await expectSameAsLocal(id);
  });

  test('and again by the S3 trigger, with duplicated messages and the workers killed', async () => {
    const manifest = { kind: 'counterfactual', options, input: 'hmda.csv', seed: 'test' };
    await aws.putFile('batches/hmda/hmda.csv', rows);
    await aws.putFile('batches/hmda/manifest.json', JSON.stringify(manifest));
    let [calls, killed] = [0, 0];
    onModelCall = () => {
      if (++calls === 150) killed = aws.function('worker').killBusy();
    };
    // Both copies of the event ask for the first plan. Doubling those too would only run each task four times.
    await aws.drain({ only: /Manifests/, copies: 2 });
    await aws.drain({ only: /Plans/ });
    await aws.drain({ copies: 2 });

    expect(killed).toBeGreaterThan(0);
    const { items } = await aws.call('GET', '/v1/audits');
    const started = items.filter(({ label }) => label === 'hmda');
    expect(started).toHaveLength(1);
    await expectSameAsLocal(started[0].id);
  });
});
