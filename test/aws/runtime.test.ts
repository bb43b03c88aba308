import { createPublicKey, generateKeyPairSync, hash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
} from '@aws-sdk/client-dynamodb';
import { GetPublicKeyCommand, KMSClient, SignCommand } from '@aws-sdk/client-kms';
import {
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  HeadObjectCommand,
  UploadPartCopyCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  S3Client,
} from '@aws-sdk/client-s3';
import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { ChangeMessageVisibilityCommand, SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { mockClient } from 'aws-sdk-client-mock';
import { openAwsRuntime, type AwsRuntime } from '../../shared/runtime/aws/aws-runtime.js';
import { awsSettingsSchema } from '../../shared/runtime/aws/settings.js';
import type { Message } from '../../shared/runtime/ports/queue.js';
import { range } from '../../shared/support/iterate.js';
import { serveOnLoopback } from '../support/loopback.js';

const environment = {
  ...Object.fromEntries(Object.keys(awsSettingsSchema.shape).map((name) => [name, name])),
  EVENHAND_PIECE_BYTES: '1000',
};
const TABLE = 'EVENHAND_TABLE';

let now = 0;
let sleeps: number[];
let runtime: AwsRuntime;
let mocks: { restore(): void }[];

const clock = { now: () => now, sleep: async (milliseconds: number) => void sleeps.push(milliseconds) };
const item = (key: string) => ({
  pk: { S: 'c#0' },
  sk: { S: `/${key}` },
  version: { N: '1' },
  content: { S: '"v"' },
});

function mock(client: any): any {
  const mocked = mockClient(client);
  mocks.push(mocked);
  return mocked;
}

const inputsOf = (client: any, command: unknown) =>
  client.commandCalls(command).map(({ args }) => args[0].input);

beforeEach(() => {
  process.env.AWS_ENDPOINT_URL = 'http://127.0.0.1:9';
  [sleeps, mocks] = [[], []];
  runtime = openAwsRuntime(environment, clock);
});

afterEach(() => {
  for (const each of mocks) each.restore();
  jest.restoreAllMocks();
});

describe('DynamoDB', () => {
  test('is sent its unprocessed writes again, after a wait', async () => {
    const dynamo = mock(DynamoDBClient);
    const stored = new Set<string>();
    dynamo.on(BatchWriteItemCommand).callsFake(({ RequestItems }) => {
      expect(RequestItems[TABLE].length).toBeLessThanOrEqual(25);
      for (const { PutRequest } of RequestItems[TABLE].slice(0, 10)) stored.add(PutRequest.Item.sk.S);
      return { UnprocessedItems: { [TABLE]: RequestItems[TABLE].slice(10) } };
    });
    await runtime.records.putMany(
      'c',
      range(0, 60).map((index) => ({ key: `${index}`, value: index, version: 1 })),
    );
    expect(stored.size).toBe(60);
    expect(sleeps).toHaveLength(4);
  });

  test('fails a write that it never takes', async () => {
    mock(DynamoDBClient)
      .on(BatchWriteItemCommand)
      .callsFake(({ RequestItems }) => ({ UnprocessedItems: RequestItems }));
    await expect(runtime.records.putMany('c', [{ key: 'k', value: 1, version: 1 }])).rejects.toThrow(
      'still refused 1',
    );
  });

  test('is asked again for unprocessed keys, which are never taken as absent', async () => {
    const dynamo = mock(DynamoDBClient);
    dynamo.on(BatchGetItemCommand).callsFake(({ RequestItems }) => {
      const { Keys, ConsistentRead } = RequestItems[TABLE];
      expect(ConsistentRead).toBe(true);
      const Responses = { [TABLE]: [item(Keys.at(-1).sk.S.slice(1))] };
      return { Responses, UnprocessedKeys: { [TABLE]: { Keys: Keys.slice(0, -1) } } };
    });
    expect((await runtime.records.getMany('c', ['a', 'b', 'c'])).map((record) => record?.key)).toEqual([
      'a',
      'b',
      'c',
    ]);
  });

  test('is followed past an empty page', async () => {
    const dynamo = mock(DynamoDBClient);
    dynamo
      .on(QueryCommand)
      .resolvesOnce({ Items: [item('a')], LastEvaluatedKey: item('a') })
      .resolvesOnce({ Items: [], LastEvaluatedKey: item('b') })
      .resolvesOnce({ Items: [item('c')] });
    expect((await runtime.records.list('c', { limit: 5 })).map(({ key }) => key)).toEqual(['a', 'c']);
    expect(inputsOf(dynamo, QueryCommand).every(({ ConsistentRead }) => ConsistentRead)).toBe(true);
  });

  test("lists a small audit's records with one query", async () => {
    const dynamo = mock(DynamoDBClient);
    dynamo.on(QueryCommand).resolves({ Items: [item('000000000'), item('000000001')] });
    expect(await runtime.records.list('audit/a1/results', { limit: 250 })).toHaveLength(2);
    expect(dynamo.calls()).toHaveLength(1);
  });

  test('is retried through throttling, with a write that cannot lose to itself', async () => {
    const server = await serveOnLoopback((_request, response) => {
      if (server.requests.length > 3) return {};
      response.writeHead(400, { 'content-type': 'application/x-amz-json-1.0' });
      return response.end('{"__type":"com.amazonaws.dynamodb.v20120810#ThrottlingException"}');
    });
    process.env.AWS_ENDPOINT_URL = server.url;
    jest.spyOn(Math, 'random').mockReturnValue(0);
    const wrote = await openAwsRuntime(environment)
      .records.put('c', { key: 'k', value: 1, version: 1 })
      .finally(server.close);

    expect(wrote).toBe(true);
    expect(new Set(server.requests.map(({ body }) => body.Item.writer.S)).size).toBe(1);
    expect(server.requests[3]!.body.ConditionExpression).toContain('writer = :writer');
  });

  test('keeps the spill of a write that was applied twice', async () => {
    const [dynamo, s3] = [mock(DynamoDBClient), mock(S3Client)];
    dynamo.on(BatchWriteItemCommand).resolves({});
    dynamo.on(PutItemCommand).callsFake(({ Item }) => ({ Attributes: Item }));
    expect(
      await runtime.records.put('c', { key: 'k', value: randomBytes(200_000).toString('hex'), version: 1 }),
    ).toBe(true);
    expect(inputsOf(s3, DeleteObjectCommand)).toEqual([]);
  });

  test('is read again when a spill was replaced during the read, but a lost spill is an error', async () => {
    const { content, ...head } = item('k');
    const spilled = { Item: { ...head, spill: { S: 'old' } } };
    mock(S3Client)
      .on(GetObjectCommand)
      .rejects(new NoSuchKey({ message: '', $metadata: {} }));
    mock(DynamoDBClient)
      .on(GetItemCommand)
      .resolvesOnce(spilled)
      .resolvesOnce({ Item: item('k') })
      .resolves(spilled);
    expect(await runtime.records.get('c', 'k')).toMatchObject({ value: 'v' });
    await expect(runtime.records.get('c', 'k')).rejects.toThrow('missing from the files bucket');
  });
});

test('S3: a file past the limit of one copy is copied in parts that cover it once', async () => {
  const [s3, bytes] = [mock(S3Client), 6e9];
  s3.on(HeadObjectCommand).resolves({ ContentLength: bytes, ETag: 'first' });
  s3.on(CreateMultipartUploadCommand).resolves({ UploadId: 'copy' });
  s3.on(UploadPartCopyCommand).callsFake(({ CopySourceRange }) => ({
    CopyPartResult: { ETag: CopySourceRange },
  }));
  await runtime.blobs.copy('batches/a b/é.csv', 'uploads/a');

  let next = 0;
  for (const { ETag } of s3.commandCalls(CompleteMultipartUploadCommand)[0].args[0].input.MultipartUpload
    .Parts) {
    const [start, last] = ETag.match(/\d+/g).map(Number);
    expect(start).toBe(next);
    next = last + 1;
  }
  expect(next).toBe(bytes);
  expect(s3.commandCalls(UploadPartCopyCommand)[0].args[0].input).toMatchObject({
    CopySource: 'EVENHAND_FILES_BUCKET/batches/a%20b/%C3%A9.csv',
    CopySourceIfMatch: 'first',
  });
});

test('S3: a file too large for a function is refused before it is copied', async () => {
  const Body = Readable.from(['x']);
  mock(S3Client)
    .on(GetObjectCommand)
    .resolves({ Body, ContentLength: 2 ** 30 + 1 });
  await expect(runtime.blobs.withFile('uploads/a', async () => 0)).rejects.toThrow(
    'larger than the 1,024 MiB',
  );
  expect(Body.destroyed).toBe(true);
});

describe('SQS', () => {
  const task = (position: number): Message => ({
    type: 'task',
    auditId: 'a1',
    lane: 'batch',
    hops: 1,
    round: 1,
    position,
  });

  test('is sent again the entries that failed inside an HTTP 200', async () => {
    const sqs = mock(SQSClient);
    const taken: number[] = [];
    sqs.on(SendMessageBatchCommand).callsFake(({ Entries }) => {
      expect(Entries.length).toBeLessThanOrEqual(10);
      taken.push(...Entries.slice(0, 7).map(({ MessageBody }) => JSON.parse(MessageBody).position));
      return {
        Failed: Entries.slice(7).map(({ Id }) => ({ Id, Code: 'ThrottlingException', SenderFault: false })),
      };
    });
    await runtime.queue.send(range(0, 95).map(task));
    expect(taken.sort((a, b) => a - b)).toEqual(range(0, 95));
  });

  test('has a queue for each lane and step, and a group for each audit', async () => {
    const sqs = mock(SQSClient);
    sqs.resolves({});
    await runtime.queue.send([task(0)]);
    await runtime.queue.send([{ type: 'advance', auditId: 'a2', lane: 'interactive', hops: 1 }]);
    expect(inputsOf(sqs, SendMessageBatchCommand)).toMatchObject([
      { QueueUrl: 'EVENHAND_BATCH_TASK_QUEUE', Entries: [{ MessageGroupId: 'a1' }] },
      { QueueUrl: 'EVENHAND_INTERACTIVE_PLAN_QUEUE', Entries: [{ MessageGroupId: 'a2' }] },
    ]);
  });

  test('gets back only the failed records, sooner than its timeout, and their content is not logged', async () => {
    const sqs = mock(SQSClient);
    sqs.on(ChangeMessageVisibilityCommand).resolvesOnce({}).rejects(new Error('unavailable'));
    const logged = jest.spyOn(runtime.log, 'error').mockReturnValue();
    const counted = jest.spyOn(runtime.metrics, 'count');
    const records = [1, 2, 3].map((deliveries): any => ({
      messageId: `m${deliveries}`,
      body: 'Jane Doe',
      attributes: { ApproximateReceiveCount: `${deliveries}` },
      eventSourceARN: 'arn:aws:sqs:us-east-1:123456789012:tasks',
    }));
    const response = await runtime.consumer.consume(records, async ({ messageId, body }) => {
      if (messageId !== 'm2') throw new TypeError(`Cannot read\n    at ${body}`);
    });

    expect(response).toEqual({ batchItemFailures: [{ itemIdentifier: 'm1' }, { itemIdentifier: 'm3' }] });
    expect(inputsOf(sqs, ChangeMessageVisibilityCommand).map((input) => input.VisibilityTimeout)).toEqual([
      5, 80,
    ]);
    expect(counted.mock.calls).toEqual([['FailedMessages'], ['FailedMessages']]);
    expect(JSON.stringify(logged.mock.calls)).toContain('TypeError');
    expect(JSON.stringify(logged.mock.calls)).not.toContain('Jane');
  });
});

describe('Secrets Manager', () => {
  test('is asked once a minute, and a change is told once', async () => {
    const secrets = mock(SecretsManagerClient);
    secrets
      .on(GetSecretValueCommand)
      .resolvesOnce({ SecretString: '{"KEY":"old"}' })
      .resolves({ SecretString: '{"KEY":"new"}' });
    expect(await Promise.all(['KEY', 'KEY', 'toString'].map((name) => runtime.secrets.get(name)))).toEqual([
      'old',
      'old',
      undefined,
    ]);
    expect(await runtime.secrets.haveChanged()).toBe(false);

    now += 60_000;
    expect([await runtime.secrets.haveChanged(), await runtime.secrets.haveChanged()]).toEqual([true, false]);
    expect(await runtime.secrets.get('KEY')).toBe('new');
    expect(secrets.calls()).toHaveLength(2);
  });

  test('is asked again after a failure, and a malformed secret is not quoted', async () => {
    mock(SecretsManagerClient).rejectsOnce(new Error('throttled')).resolves({ SecretString: 'sk-live-1' });
    await expect(runtime.secrets.get('KEY')).rejects.toThrow('throttled');
    await expect(runtime.secrets.get('KEY')).rejects.toThrow(
      /^The secret of provider keys must be a JSON object[a-z ]+\.$/,
    );
  });

  test('gives the admin key only to a function that was told where it is', async () => {
    mock(SecretsManagerClient).callsFake(async ({ SecretId }) => ({ SecretString: `in ${SecretId}` }));
    const worker = openAwsRuntime({ ...environment, EVENHAND_ADMIN_SECRET: undefined });
    expect(await runtime.secrets.get('EVENHAND_ADMIN_KEY')).toBe('in EVENHAND_ADMIN_SECRET');
    expect(await worker.secrets.get('EVENHAND_ADMIN_KEY')).toBeUndefined();
  });
});

test('KMS is sent the digest of a message too long for it', async () => {
  const kms = mock(KMSClient);
  const { publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  kms.on(SignCommand).resolves({ Signature: new Uint8Array(1) });
  kms.on(GetPublicKeyCommand).resolves({ PublicKey: publicKey.export({ type: 'spki', format: 'der' }) });
  const message = randomBytes(4097);
  await runtime.signer.sign(message);

  expect(inputsOf(kms, SignCommand)).toMatchObject([
    { MessageType: 'DIGEST', Message: hash('sha256', message, 'buffer') },
  ]);
  expect(createPublicKey(await runtime.signer.publicKey()).equals(publicKey)).toBe(true);
});
