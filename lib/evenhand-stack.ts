import { CfnOutput, Stack, type StackProps } from 'aws-cdk-lib/core';
import type { Construct } from 'constructs';
import { Evenhand } from './evenhand.js';
import type { EvenhandProps } from './props.js';

export interface EvenhandStackProps extends StackProps {
  readonly evenhand?: EvenhandProps;
}

/** Evenhand alone in a stack, with outputs for all that its operators need to find. */
export class EvenhandStack extends Stack {
  readonly evenhand: Evenhand;

  constructor(scope: Construct, id: string, { evenhand, ...props }: EvenhandStackProps = {}) {
    super(scope, id, { description: 'Evenhand: audits of AI systems for bias', ...props });
    this.node.setContext('@aws-cdk/aws-s3:serverAccessLogsUseBucketPolicy', true);
    this.evenhand = new Evenhand(this, 'Evenhand', evenhand);
    const { api, console, storage, topic } = this.evenhand;
    const outputs = {
      ApiUrl: api.restApi.url,
      ...(console && { ConsoleUrl: console.url, ConsoleDistribution: console.distribution.domainName }),
      AdminKeySecret: storage.adminKey.secretArn,
      ProviderKeysSecret: storage.providerKeys.secretArn,
      FilesBucket: storage.files.bucketName,
      EvidenceBucket: storage.evidence.bucketName,
      EncryptionKey: storage.encryptionKey.keyArn,
      SigningKey: storage.signingKey.keyArn,
      NotificationTopic: topic.topicArn,
    };
    for (const [name, value] of Object.entries(outputs)) new CfnOutput(this, name, { value });
  }
}
