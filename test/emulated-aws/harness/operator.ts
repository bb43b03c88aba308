import { DynamoDB } from '@aws-sdk/client-dynamodb';
import { KMS } from '@aws-sdk/client-kms';
import { S3 } from '@aws-sdk/client-s3';
import { SecretsManager } from '@aws-sdk/client-secrets-manager';
import { SNS } from '@aws-sdk/client-sns';
import { SQS } from '@aws-sdk/client-sqs';

export const ACCOUNT = '123456789012';
export const REGION = 'us-east-1';

/** Clients that may do anything, as the account's operator can. */
export function operatorClients(endpoint: string) {
  const options = { endpoint, region: REGION };
  return {
    dynamo: new DynamoDB(options),
    kms: new KMS(options),
    s3: new S3({ ...options, forcePathStyle: true }),
    secrets: new SecretsManager(options),
    sns: new SNS(options),
    sqs: new SQS({ ...options, useQueueUrlAsEndpoint: false }),
  };
}
export type Operator = ReturnType<typeof operatorClients>;
