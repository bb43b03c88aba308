import { createHmac } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { APPLICATION, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';

const SECRET = 'a secret of the test';

async function auditWithWebhook(
  respond: (response: any, count: number) => unknown,
  events: any[] = [],
  secret = SECRET,
) {
  const receiver = await lenderEndpoint((_body, { response, count }) => respond(response, count));
  const time = { now: Date.now() };
  const service = testService(
    { webhooks: { lending: { url: receiver.url, secret: 'HOOK_SECRET', events } } },
    { env: { HOOK_SECRET: secret }, clock: { now: () => time.now, sleep: async () => {} } },
  );
  const tags = events.length === 0 ? { webhook: 'lending' } : {};
  const report = await audited(service, 'counterfactual', { model: 'scorecard' }, [APPLICATION], { tags });
  const later = async (seconds: number) => {
    time.now += 1000 * seconds;
    await Promise.all([service.tick(), service.tick()]);
  };
  return { report, requests: receiver.requests, later, service };
}

it("signs an audit's ending, and sends no applicant's data", async () => {
  const { report, requests } = await auditWithWebhook(() => ({}));
  const [{ headers, text, body }] = requests;
  const content = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${text}`;
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', SECRET).update(content).digest('base64')}`,
  );
  expect(body).toMatchObject({ type: 'audit.ended', data: { id: report.id, verdict: 'not-detected' } });
  expect(text).not.toContain(String(APPLICATION.loanAmount));
});

const STANDARD = `whsec_${Buffer.alloc(32, 0xfb).toString('base64')}`;

it.each([
  ['a standard secret', STANDARD, new Webhook(STANDARD)],
  ['a plain secret, given as raw', SECRET, new Webhook(SECRET, { format: 'raw' })],
  ['a plain secret, put in the standard form', SECRET, new Webhook(`whsec_${btoa(SECRET)}`)],
])('verifies with the standardwebhooks library under %s', async (_, secret, receiver) => {
  const [{ headers, text, body }] = (await auditWithWebhook(() => ({}), [], secret)).requests;
  expect(receiver.verify(text, headers as any)).toEqual(body);
  expect(() => receiver.verify(`${text} `, headers as any)).toThrow('No matching signature');
});

it('tries again, under the same id, until the receiver takes it', async () => {
  const { requests, later } = await auditWithWebhook((response, count) =>
    count < 3 ? response.writeHead(503).end() : {},
  );
  for (const [seconds, sent] of [
    [1, 1],
    [15, 2],
    [60, 3],
    [100_000, 3],
  ]) {
    await later(seconds);
    expect(requests).toHaveLength(sent);
  }
  expect(new Set(requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});

it('follows no redirect, and gives up after eight attempts', async () => {
  const { requests, later } = await auditWithWebhook((response) =>
    response.writeHead(307, { location: '/moved' }).end(),
  );
  for (let day = 0; day < 10; day++) await later(86_400);
  expect(requests.map(({ url }) => url)).toEqual(Array(8).fill('/'));
});

it('sends only the events that a webhook subscribes to', async () => {
  const { requests, service } = await auditWithWebhook(() => ({}), ['audit.flagged', 'notification']);
  await service.runtime.notifier.notify('Subject', 'Text');
  expect(requests.map(({ body }) => body.type)).toEqual(['notification']);
});
