import { randomBytes } from 'node:crypto';
import { ACCOUNT, REGION, type Operator } from './operator.js';
import type { Resource, Template } from './template.js';

/** moto's own CloudFormation skips some resources and reports success, so each is created by its own API. */
export async function provision(template: Template, aws: Operator) {
  const nameOf = ({ id }: Resource) => `${template.stackName}-${id.slice(-40).toLowerCase()}`;

  for (const { id, raw } of template.resources('KMS::Key')) {
    const { KeyMetadata } = await aws.kms.createKey({
      KeySpec: raw.Properties.KeySpec,
      KeyUsage: raw.Properties.KeyUsage,
    });
    template.record(id, { Ref: KeyMetadata!.KeyId!, Arn: KeyMetadata!.Arn });
  }
  for (const table of template.resources('DynamoDB::Table')) {
    const { KeySchema, AttributeDefinitions, BillingMode } = table.properties;
    const TableName = nameOf(table);
    const { TableDescription } = await aws.dynamo.createTable({
      TableName,
      KeySchema,
      AttributeDefinitions,
      BillingMode,
    });
    template.record(table.id, { Ref: TableName, Arn: TableDescription!.TableArn });
  }
  for (const topic of template.resources('SNS::Topic')) {
    template.record(topic.id, { Ref: (await aws.sns.createTopic({ Name: nameOf(topic) })).TopicArn! });
  }
  for (const secret of template.resources('SecretsManager::Secret')) {
    const { SecretString, GenerateSecretString: generate } = secret.properties;
    const value = SecretString ?? randomBytes(generate.PasswordLength / 2).toString('hex');
    const { ARN } = await aws.secrets.createSecret({ Name: nameOf(secret), SecretString: value });
    template.record(secret.id, { Ref: ARN! });
  }
  const deadFirst = (queue: Resource) => Number('RedrivePolicy' in queue.raw.Properties);
  for (const queue of template.resources('SQS::Queue').sort((a, b) => deadFirst(a) - deadFirst(b))) {
    await createQueue(template, aws, queue, nameOf(queue));
  }
  for (const bucket of template.resources('S3::Bucket'))
    await createBucket(template, aws, bucket, nameOf(bucket));
}

async function createQueue(
  template: Template,
  { sqs }: Operator,
  { id, properties }: Resource,
  QueueName: string,
) {
  const { VisibilityTimeout, RedrivePolicy } = properties;
  const Attributes = {
    VisibilityTimeout: String(VisibilityTimeout),
    ...(RedrivePolicy && { RedrivePolicy: JSON.stringify(RedrivePolicy) }),
  };
  const { QueueUrl } = await sqs.createQueue({ QueueName, Attributes });
  template.record(id, { Ref: QueueUrl!, Arn: `arn:aws:sqs:${REGION}:${ACCOUNT}:${QueueName}`, QueueName });
}

async function createBucket(
  template: Template,
  { s3 }: Operator,
  { id, properties }: Resource,
  Bucket: string,
) {
  const { VersioningConfiguration, NotificationConfiguration, ObjectLockEnabled, ObjectLockConfiguration } =
    properties;
  await s3.createBucket({ Bucket, ObjectLockEnabledForBucket: ObjectLockEnabled });
  template.record(id, { Ref: Bucket, Arn: `arn:aws:s3:::${Bucket}` });
  if (VersioningConfiguration) await s3.putBucketVersioning({ Bucket, VersioningConfiguration });
  if (ObjectLockConfiguration) await s3.putObjectLockConfiguration({ Bucket, ObjectLockConfiguration });
  if (!NotificationConfiguration) return;
  const QueueConfigurations = NotificationConfiguration.QueueConfigurations.map(
    ({ Event, Queue, Filter }) => ({
      Events: [Event],
      QueueArn: Queue,
      Filter: { Key: { FilterRules: Filter.S3Key.Rules } },
    }),
  );
  await s3.putBucketNotificationConfiguration({ Bucket, NotificationConfiguration: { QueueConfigurations } });
}
