import { Aws } from 'aws-cdk-lib/core';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { Construct } from 'constructs';

/** The one topic for alarms and for the product's own notifications. */
export function notificationTopic(scope: Construct, masterKey: IKey, emails: readonly string[]): Topic {
  const topic = new Topic(scope, 'Notifications', { displayName: 'Evenhand', masterKey, enforceSSL: true });
  for (const email of emails) topic.addSubscription(new EmailSubscription(email));

  // Without both of these an alarm changes state, and nobody is told.
  const fromAlarms = {
    principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
    conditions: { StringEquals: { 'aws:SourceAccount': Aws.ACCOUNT_ID } },
  };
  topic.addToResourcePolicy(
    new PolicyStatement({ ...fromAlarms, actions: ['sns:Publish'], resources: [topic.topicArn] }),
  );
  masterKey.addToResourcePolicy(
    new PolicyStatement({
      ...fromAlarms,
      actions: ['kms:Decrypt', 'kms:GenerateDataKey*'],
      resources: ['*'],
    }),
  );
  return topic;
}
