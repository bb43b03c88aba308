import { Aws, Duration } from 'aws-cdk-lib/core';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { CfnBucket } from 'aws-cdk-lib/aws-s3';
import { CfnSchedule } from 'aws-cdk-lib/aws-scheduler';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { FOLDERS, MANIFEST_NAMES } from '../shared/runtime/aws/settings.js';
import type { HandlerFunction } from './handler-function.js';
import type { Storage } from './storage.js';

/** Naming the bucket or the schedule instead would make a circular reference. */
const FROM_THIS_ACCOUNT = { StringEquals: { 'aws:SourceAccount': Aws.ACCOUNT_ID } };

/** Sends the queue an event for each manifest. CDK's own way would deploy a function with wide rights to do it. */
export function announceManifests({ files, encryptionKey }: Storage, queue: IQueue): void {
  const fromS3 = { principals: [new ServicePrincipal('s3.amazonaws.com')], conditions: FROM_THIS_ACCOUNT };
  encryptionKey.addToResourcePolicy(
    new PolicyStatement({ ...fromS3, actions: ['kms:Decrypt', 'kms:GenerateDataKey'], resources: ['*'] }),
  );
  const { policyDependable } = queue.addToResourcePolicy(
    new PolicyStatement({ ...fromS3, actions: ['sqs:SendMessage'], resources: [queue.queueArn] }),
  );

  const bucket = files.node.defaultChild as CfnBucket;
  // S3 tries the queue as the bucket is created.
  if (policyDependable) bucket.node.addDependency(policyDependable);
  bucket.notificationConfiguration = {
    queueConfigurations: MANIFEST_NAMES.map((name) => ({
      event: 's3:ObjectCreated:*',
      queue: queue.queueArn,
      filter: {
        s3Key: {
          rules: [
            { name: 'prefix', value: FOLDERS.batches },
            { name: 'suffix', value: `/${name}` },
          ],
        },
      },
    })),
  };
}

/** Runs a function at a fixed rate. A run that fails is not retried, as the next one does the same work. */
export class Repeating extends Construct {
  constructor(scope: Construct, id: string, target: HandlerFunction, rate: '1 minute' | '1 day') {
    super(scope, id);
    const { functionArn } = target.function;
    const role = new Role(this, 'Role', {
      assumedBy: new ServicePrincipal('scheduler.amazonaws.com', { conditions: FROM_THIS_ACCOUNT }),
    });
    role.addToPolicy(new PolicyStatement({ actions: ['lambda:InvokeFunction'], resources: [functionArn] }));
    target.function.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(2) });
    new CfnSchedule(this, 'Schedule', {
      scheduleExpression: `rate(${rate})`,
      flexibleTimeWindow: { mode: 'OFF' },
      target: {
        arn: functionArn,
        roleArn: role.roleArn,
        input: '{}',
        retryPolicy: { maximumRetryAttempts: 0 },
      },
    });
  }
}
