import { paginateScan } from '@aws-sdk/client-dynamodb';
import { paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { test } from '@jest/globals';
import { erasureJourney } from '../operations/erasure-journey.js';
import { deploy, type Deployment } from './harness/deployment.js';

async function contentsOf({ aws: { dynamo, s3 }, logs }: Deployment) {
  const found: [string, Uint8Array][] = [['logs', Buffer.from(logs.join('\n'))]];
  for (const TableName of (await dynamo.listTables({})).TableNames!) {
    for await (const { Items } of paginateScan({ client: dynamo }, { TableName })) {
      for (const item of Items!)
        for (const { S = '', B } of Object.values(item))
          found.push([`${item.pk!.S} ${item.sk!.S}`, B ?? Buffer.from(S)]);
    }
  }
  for (const { Name: Bucket } of (await s3.listBuckets({})).Buckets!) {
    for await (const { Contents = [] } of paginateListObjectsV2({ client: s3 }, { Bucket })) {
      for (const { Key } of Contents) {
        const { Body } = await s3.getObject({ Bucket, Key });
        found.push([`${Bucket}/${Key}`, await Body!.transformToByteArray()]);
      }
    }
  }
  return found;
}

test('no table, bucket or log holds what was purged', async () => {
  const aws = await deploy({});
  await erasureJourney({
    call: (method, path, body) => aws.call(method, path, body),
    // A monitor's first run has 200 cases, which would take the emulator minutes to make and purge.
    async drain() {
      const { items } = await aws.call('GET', '/v1/audits?origin=internal&owner=monitor:erased');
      await aws.call('POST', `/v1/audits/${items[0].id}/cancel`);
      await aws.drain();
    },
    tick: () => aws.tick(),
    contents: () => contentsOf(aws),
  });
});
