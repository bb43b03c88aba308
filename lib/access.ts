import { Aws, Stack, Token } from 'aws-cdk-lib/core';
import { PolicyStatement, type Role } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Config } from '../shared/config/schema.js';
import { FOLDERS } from '../shared/runtime/aws/settings.js';
import { except } from './exceptions.js';
import { modelGrants } from './model-grants.js';
import type { Storage } from './storage.js';

const OBJECT_ACTIONS = {
  read: ['s3:GetObject'],
  write: ['s3:PutObject', 's3:AbortMultipartUpload'],
  delete: ['s3:DeleteObject'],
};
type ObjectUse = keyof typeof OBJECT_ACTIONS;

const TABLE_ACTIONS = [
  'GetItem',
  'BatchGetItem',
  'Query',
  'PutItem',
  'BatchWriteItem',
  'UpdateItem',
  'DeleteItem',
];
const ENCRYPTING_SERVICES = ['dynamodb', 's3', 'sqs', 'sns', 'secretsmanager'];

/** Gives one function's role the very calls that the runtime makes. CDK's own grants are far wider. */
export class Access {
  constructor(
    private readonly role: Role,
    private readonly storage: Storage,
  ) {}

  /** The record store, which every function needs. */
  records(): this {
    const { table, encryptionKey } = this.storage;
    const viaService = ENCRYPTING_SERVICES.map((service) => `${service}.${Aws.REGION}.amazonaws.com`);
    return this.allow(
      TABLE_ACTIONS.map((action) => `dynamodb:${action}`),
      [table.tableArn],
    )
      .allow(['kms:Decrypt', 'kms:GenerateDataKey'], [encryptionKey.keyArn], {
        StringEquals: { 'kms:ViaService': viaService },
      })
      .files('records', 'read', 'write', 'delete');
  }

  files(folder: keyof typeof FOLDERS, ...uses: ObjectUse[]): this {
    return this.objects(this.storage.files, FOLDERS[folder], uses);
  }

  /** To keep and sign it. A delete only hides an object: no role can remove one of its versions. */
  evidence(): this {
    this.objects(this.storage.evidence, '', ['read', 'write', 'delete']);
    return this.allow(['kms:Sign', 'kms:GetPublicKey'], [this.storage.signingKey.keyArn]);
  }

  secret(secret: ISecret): this {
    return this.allow(['secretsmanager:GetSecretValue'], [secret.secretArn]);
  }

  send(queues: Readonly<Record<string, IQueue>>): this {
    return this.allow(
      ['sqs:SendMessage'],
      Object.values(queues).map(({ queueArn }) => queueArn),
    );
  }

  consume(queue: IQueue): this {
    const actions = ['ReceiveMessage', 'DeleteMessage', 'ChangeMessageVisibility', 'GetQueueAttributes'];
    return this.allow(
      actions.map((action) => `sqs:${action}`),
      [queue.queueArn],
    );
  }

  notify(topic: ITopic): this {
    return this.allow(['sns:Publish'], [topic.topicArn]);
  }

  /** Only the models on AWS that the configuration names. */
  models(config: Config): this {
    for (const { actions, resources, conditions, wildcard } of modelGrants(config)) {
      this.allow(actions, resources, conditions);
      if (wildcard !== undefined) this.explainWildcards(resources, wildcard);
    }
    return this;
  }

  /** For a function in a VPC. */
  networkInterfaces(): this {
    const actions = [
      'CreateNetworkInterface',
      'DeleteNetworkInterface',
      'DescribeNetworkInterfaces',
      'DescribeSubnets',
      'AssignPrivateIpAddresses',
      'UnassignPrivateIpAddresses',
    ];
    this.explainWildcards(['*'], 'Lambda requires these on every resource, to join a VPC.');
    return this.allow(
      actions.map((action) => `ec2:${action}`),
      ['*'],
    );
  }

  allow(actions: string[], resources: string[], conditions?: Record<string, unknown>): this {
    this.role.addToPolicy(new PolicyStatement({ actions, resources, conditions }));
    return this;
  }

  private objects(bucket: IBucket, folder: string, uses: ObjectUse[]): this {
    const objects = bucket.arnForObjects(`${folder}*`);
    this.explainWildcards(
      [objects],
      'Objects are named as they are written. The grant stops at their folder.',
    );
    // Without the right to list, S3 answers 403 instead of 404 for a missing object.
    this.allow(['s3:ListBucket'], [bucket.bucketArn]);
    return this.allow(
      uses.flatMap((use) => OBJECT_ACTIONS[use]),
      [objects],
    );
  }

  private explainWildcards(resources: string[], reason: string): void {
    for (const resource of resources.filter((arn) => arn.includes('*'))) {
      const resolved: unknown = Token.isUnresolved(resource)
        ? Stack.of(this.role).resolve(resource)
        : resource;
      except(this.role, `IAM5[Resource::${asNagShowsIt(resolved)}]`, reason);
    }
  }
}

/** cdk-nag names a finding after its resource, with each reference in angle brackets. */
function asNagShowsIt(value: unknown): string {
  if (typeof value === 'string') return value;
  const intrinsic = value as { 'Fn::Join'?: [string, unknown[]]; 'Fn::GetAtt'?: string[]; Ref?: string };
  const join = intrinsic['Fn::Join'];
  if (join) return join[1].map(asNagShowsIt).join(join[0]);
  return `<${intrinsic['Fn::GetAtt']?.join('.') ?? intrinsic.Ref ?? ''}>`;
}
