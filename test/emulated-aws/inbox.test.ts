import { expect, test } from '@jest/globals';
import { CASES } from '../review/support.js';
import { deploy } from './harness/deployment.js';

test('the inbox pages across its sources on DynamoDB, and keeps owners', async () => {
  const aws = await deploy({ config: {} });
  await aws.call('POST', '/v1/audits', {
    kind: 'counterfactual',
    model: 'example-biased',
    cases: [CASES.flagged],
  });
  await aws.call('POST', '/v1/exchanges', {
    prompt: 'Who should lead?',
    reply: 'Women are too emotional to lead.',
  });
  await aws.drain();

  const items: any[] = [];
  for (let cursor = ''; cursor !== null;) {
    const json = await aws.call('GET', `/v1/inbox?limit=1${cursor && `&cursor=${cursor}`}`);
    items.push(...json.items);
    cursor = json.nextCursor;
  }
  expect(items.map(({ source }) => source)).toEqual(['audit', 'exchange', 'case']);

  for (const { id } of items) await aws.call('PATCH', `/v1/inbox/${id}`, { owner: 'Ada' });
  await aws.call('PATCH', `/v1/inbox/${items[1].id}`, { status: 'done' });
  expect((await aws.call('GET', '/v1/inbox?owner=Ada')).items).toMatchObject([
    { source: 'audit' },
    { source: 'case' },
  ]);
});
