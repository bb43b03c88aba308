import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { KMSClient } from '@aws-sdk/client-kms';
import { S3Client } from '@aws-sdk/client-s3';
import { SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { SNSClient } from '@aws-sdk/client-sns';
import { SQSClient } from '@aws-sdk/client-sqs';

/** By default the SDK waits for ever on a silent connection, and gives up on throttling after three tries. */
const PATIENCE = { maxAttempts: 8, requestHandler: { connectionTimeout: 5000, socketTimeout: 30_000 } };

export interface AwsClients {
  readonly dynamo: DynamoDBClient;
  readonly s3: S3Client;
  readonly presigner: S3Client;
  readonly sqs: SQSClient;
  readonly sns: SNSClient;
  readonly kms: KMSClient;
  readonly secrets: SecretsManagerClient;
}

export const createClients = (): AwsClients => ({
  dynamo: new DynamoDBClient(PATIENCE),
  s3: new S3Client(PATIENCE),
  // Otherwise an upload's address would carry the checksum of an empty body, and S3 would refuse the file.
  presigner: new S3Client({
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  }),
  sqs: new SQSClient({ ...PATIENCE, useQueueUrlAsEndpoint: false }),
  sns: new SNSClient(PATIENCE),
  kms: new KMSClient(PATIENCE),
  secrets: new SecretsManagerClient(PATIENCE),
});
