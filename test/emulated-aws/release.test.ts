import { expect, test } from '@jest/globals';
import { openAwsRuntime } from '../../shared/runtime/aws/aws-runtime.js';
import { Service } from '../../shared/service/service.js';
import { awsAccount, queueInMemory, SPILLED_RECORD, UNHEARD } from '../release/aws-account.js';
import { describeStoredData } from '../release/stored-data.js';

let service: Service;

describeStoredData('aws', async (data, { clock, ...settings }) => {
  const account = await awsAccount();
  await account.restore(data);
  const queue = queueInMemory();
  service = new Service({
    ...settings,
    runtime: { ...openAwsRuntime(account.env, clock), ...UNHEARD, queue },
  });
  return { service, drain: () => queue.drain(service.engine) };
});

test('a record that was too large for DynamoDB is read from S3', async () => {
  expect(await service.runtime.records.get('large', SPILLED_RECORD.key)).toEqual(SPILLED_RECORD);
});
