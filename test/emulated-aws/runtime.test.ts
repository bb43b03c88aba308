import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, jest, test } from '@jest/globals';
import { openAwsRuntime, type AwsRuntime } from '../../shared/runtime/aws/aws-runtime.js';
import { systemClock } from '../../shared/runtime/ports/system-clock.js';
import { indexKey } from '../../shared/support/ids.js';
import { collect, range } from '../../shared/support/iterate.js';
import { describeRuntimeContract } from '../runtime/contract.js';
import { Gate } from './harness/gate.js';
import { ACCOUNT, operatorClients, REGION, type Operator } from './harness/operator.js';
import { provision } from './harness/provision.js';
import { synthesize, type Template } from './harness/template.js';

let gate: Gate;
let aws: Operator;
let template: Template;
let runtime: AwsRuntime;
let inbox: string;
let skew = 0;

function openRuntime() {
  const { Variables } = template.resources('Lambda::Function')[0]!.properties.Environment;
  return openAwsRuntime(Variables, { ...systemClock, now: () => Date.now() + skew });
}

beforeAll(async () => {
  template = await synthesize({}, { evidenceLockDays: 1 }, false);
  gate = await new Gate().open();
  aws = operatorClients(gate.url);
  await provision(template, aws);
  const SecretId = template.output('ProviderKeysSecret');
  await aws.secrets.putSecretValue({ SecretId, SecretString: '{"CONTRACT_SECRET":"kept"}' });
  inbox = (await aws.sqs.createQueue({ QueueName: template.stackName })).QueueUrl!;
  await aws.sns.subscribe({
    TopicArn: template.output('NotificationTopic'),
    Protocol: 'sqs',
    Endpoint: `arn:aws:sqs:${REGION}:${ACCOUNT}:${template.stackName}`,
  });

  process.env.AWS_ENDPOINT_URL = gate.url;
  runtime = openRuntime();
});

afterAll(() => gate.close());

async function takeAll(QueueUrl: string): Promise<any[]> {
  const { Messages = [] } = await aws.sqs.receiveMessage({ QueueUrl, MaxNumberOfMessages: 10 });
  return Messages.length === 0
    ? []
    : [...Messages.map(({ Body }) => JSON.parse(Body!)), ...(await takeAll(QueueUrl))];
}

describeRuntimeContract(() => ({
  runtime,
  async delivered() {
    const lanes = template.resources('SQS::Queue').filter(({ path }) => /Plans|Tasks/.test(path));
    return (await Promise.all(lanes.map(({ id }) => takeAll(template.fill({ Ref: id }))))).flat();
  },
  notified: async () => (await takeAll(inbox)).map(({ Message }) => Message),
}));

describe('values in S3', () => {
  const large = (key: string, version = 1) => ({
    key,
    version,
    value: randomBytes(200_000).toString('base64'),
  });
  const spilled = async () => (await collect(runtime.blobs.list('records/'))).length;

  test('go when their record is replaced or deleted, or loses its race', async () => {
    const before = await spilled();
    await runtime.records.put('large', large('a'));
    await runtime.records.put('large', large('a'));
    await runtime.records.put('large', large('a', 2));
    expect(await spilled()).toBe(before + 1);
    await runtime.records.delete('large', ['a']);
    expect(await spilled()).toBe(before);
  });

  test('that a crash or a bulk write left behind are cleaned up, and no others', async () => {
    const before = await spilled();
    const kept = large('overwritten');
    await runtime.records.putMany('large', [large('overwritten'), large('deleted')]);
    await runtime.records.putMany('large', [kept]);
    jest.spyOn(runtime.blobs, 'delete').mockRejectedValueOnce(new Error('crash'));
    await expect(runtime.records.delete('large', ['deleted'])).rejects.toThrow('crash');
    expect(await runtime.spills.deleteOrphans()).toBe(0);

    skew = 2 * 3_600_000;
    expect(await runtime.spills.deleteOrphans()).toBe(2);
    expect(await spilled()).toBe(before + 1);
    expect(await runtime.records.get('large', 'overwritten')).toEqual(kept);
  });
});

test("a large audit's records are spread evenly over partitions, and another process lists them all", async () => {
  await runtime.records.putMany(
    'audit/spread/results',
    range(100, 140).map((index) => ({ key: indexKey(index), value: 0, version: 1 })),
  );
  const TableName = template.fill({ Ref: template.resources('DynamoDB::Table')[0]!.id });
  const { Items } = await aws.dynamo.scan({
    TableName,
    FilterExpression: 'begins_with(pk, :audit) AND attribute_exists(version)',
    ExpressionAttributeValues: { ':audit': { S: 'audit/spread/' } },
  });
  expect(await openRuntime().records.list('audit/spread/results', { limit: 50 })).toHaveLength(40);
  const partitions = Items!.map(({ pk }) => pk!.S);
  expect([...new Set(partitions)].map((pk) => partitions.filter((each) => each === pk).length)).toEqual([
    10, 10, 10, 10,
  ]);
});

describe('transfers', () => {
  test('move a file in and out', async () => {
    const upload = await runtime.transfers.uploadUrl('uploads/one', 5);
    expect(new URL(upload).searchParams.get('X-Amz-SignedHeaders')).toContain('content-length');
    expect(upload).not.toMatch(/checksum/i);
    await fetch(upload, { method: 'PUT', body: 'hello' });

    const download = await runtime.transfers.downloadUrl('uploads/one', {
      name: `a"'\né.csv`,
      mediaType: 'text/csv',
    });
    expect(new URL(download).searchParams.get('response-content-disposition')).toBe(
      "attachment; filename*=UTF-8''a%22%27%0a%c3%a9.csv",
    );
    expect(await (await fetch(download)).text()).toBe('hello');
  });

  test('take as much as S3 does in one request, and name the way for more', async () => {
    expect(await runtime.transfers.uploadUrl('uploads/two', 5 * 2 ** 30)).toContain('uploads/two');
    await expect(runtime.transfers.uploadUrl('uploads/two', 5 * 2 ** 30 + 1)).rejects.toThrow(
      'under batches/',
    );
  });
});
