import { createHash, randomBytes } from 'node:crypto';
import { paginateScan } from '@aws-sdk/client-dynamodb';
import { operatorClients } from '../emulated-aws/harness/operator.js';
import { asJson, filesUnder, jsonIn, type Files } from './archive.js';

const BUCKETS = ['files', 'evidence'];
const QUEUES = ['INTERACTIVE_PLAN', 'INTERACTIVE_TASK', 'BATCH_PLAN', 'BATCH_TASK'];

/** It does not compress to the size of an item, so it is kept in S3. */
export const SPILLED_RECORD = {
  key: 'noise',
  version: 1,
  value: createHash('shake256', { outputLength: 66_000 }).digest('base64'),
};

/** The released stack's table and buckets on moto, with a new signing key. */
export async function awsAccount() {
  const endpoint = process.env.EVENHAND_TEST_MOTO_URL!;
  process.env.AWS_ENDPOINT_URL = endpoint;
  const { dynamo, s3, kms, sns, secrets } = operatorClients(endpoint);
  const name = `release-${randomBytes(4).toString('hex')}`;

  await dynamo.createTable({
    TableName: name,
    BillingMode: 'PAY_PER_REQUEST',
    AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    KeySchema: [
      { AttributeName: 'pk', KeyType: 'HASH' },
      { AttributeName: 'sk', KeyType: 'RANGE' },
    ],
  });
  for (const bucket of BUCKETS) await s3.createBucket({ Bucket: `${name}-${bucket}` });
  const { KeyMetadata } = await kms.createKey({ KeySpec: 'ECC_NIST_P256', KeyUsage: 'SIGN_VERIFY' });
  const env = {
    EVENHAND_DEPLOYMENT: name,
    EVENHAND_TABLE: name,
    EVENHAND_FILES_BUCKET: `${name}-files`,
    EVENHAND_EVIDENCE_BUCKET: `${name}-evidence`,
    EVENHAND_SIGNING_KEY: KeyMetadata!.KeyId,
    EVENHAND_TOPIC: (await sns.createTopic({ Name: name })).TopicArn,
    EVENHAND_PROVIDER_SECRET: (await secrets.createSecret({ Name: name, SecretString: '{}' })).ARN,
    ...Object.fromEntries(QUEUES.map((queue) => [`EVENHAND_${queue}_QUEUE`, 'unused'])),
  };

  async function dump(): Promise<Files> {
    const items: any[] = [];
    for await (const { Items } of paginateScan({ client: dynamo }, { TableName: name }))
      items.push(...Items!);
    const files: Files = { 'table.json': asJson(items.map((item) => withBinary(item, toBase64))) };
    for (const bucket of BUCKETS) {
      const Bucket = `${name}-${bucket}`;
      for (const { Key } of (await s3.listObjectsV2({ Bucket })).Contents ?? [])
        files[`${bucket}/${Key}`] = await (await s3.getObject({ Bucket, Key })).Body!.transformToByteArray();
    }
    return files;
  }

  async function restore(files: Files) {
    const puts = jsonIn(files['table.json']).map((item) => ({
      PutRequest: { Item: withBinary(item, fromBase64) },
    }));
    while (puts.length > 0) await dynamo.batchWriteItem({ RequestItems: { [name]: puts.splice(0, 25) } });
    for (const bucket of BUCKETS) {
      for (const [Key, Body] of Object.entries(filesUnder(bucket, files)))
        await s3.putObject({ Bucket: `${name}-${bucket}`, Key, Body });
    }
  }
  return { env, dump, restore };
}

const toBase64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');
const fromBase64 = (text: string) => Buffer.from(text, 'base64');

const withBinary = (item: object, convert: (value: any) => unknown) =>
  Object.fromEntries(
    Object.entries(item).map(([key, value]) => [key, value.B ? { B: convert(value.B) } : value]),
  );

/** Takes the place of SQS and the workers, as messages are not stored data. */
export function queueInMemory() {
  const waiting: any[] = [];
  return {
    maxHops: Infinity,
    send: async (messages: Iterable<any>) => void waiting.push(...messages),
    holds: async () => undefined,
    async drain(engine: { handle(message: any): Promise<void> }) {
      while (waiting.length > 0) await engine.handle(waiting.shift());
    },
  };
}

/** On AWS these write to standard output. */
export const UNHEARD = {
  log: { info() {}, error: console.error },
  metrics: { count() {}, gauge() {} },
};
