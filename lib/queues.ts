import { Duration } from 'aws-cdk-lib/core';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { Queue, type QueueProps } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { Lane } from '../shared/runtime/ports/queue.js';
import { except } from './exceptions.js';

const DELIVERIES = 5;
/** AWS's advice, so that a message outlasts Lambda's own retries when the function is throttled. */
const TIMEOUTS_PER_VISIBILITY = 6;

export type Consumer = 'planner' | 'worker' | 'intake' | 'dead-letters';

export interface QueuesProps {
  readonly encryptionKey: IKey;
  readonly timeouts: Readonly<Record<Consumer, Duration>>;
}

/** Each lane has queues of its own, so that a single audit never waits behind a batch. */
export class Queues extends Construct {
  readonly plans: Readonly<Record<Lane, Queue>>;
  readonly tasks: Readonly<Record<Lane, Queue>>;
  readonly deadSteps: Queue;
  readonly manifests: Queue;
  readonly deadManifests: Queue;

  constructor(scope: Construct, id: string, { encryptionKey, timeouts }: QueuesProps) {
    super(scope, id);
    const queue = (name: string, consumer: Consumer, dead?: Queue): Queue => {
      const props: QueueProps = {
        encryptionMasterKey: encryptionKey,
        dataKeyReuse: Duration.hours(1),
        enforceSSL: true,
        retentionPeriod: Duration.days(14),
        visibilityTimeout: Duration.seconds(TIMEOUTS_PER_VISIBILITY * timeouts[consumer].toSeconds()),
        deadLetterQueue: dead && { queue: dead, maxReceiveCount: DELIVERIES },
      };
      const created = new Queue(this, name, props);
      if (!dead) except(created, 'SQS3', 'This is the dead-letter queue.');
      return created;
    };

    this.deadSteps = queue('DeadSteps', 'dead-letters');
    this.plans = {
      interactive: queue('InteractivePlans', 'planner', this.deadSteps),
      batch: queue('BatchPlans', 'planner', this.deadSteps),
    };
    this.tasks = {
      interactive: queue('InteractiveTasks', 'worker', this.deadSteps),
      batch: queue('BatchTasks', 'worker', this.deadSteps),
    };
    // These have no audit to fail, so they wait here, under an alarm, to be redriven.
    this.deadManifests = queue('DeadManifests', 'dead-letters');
    this.manifests = queue('Manifests', 'intake', this.deadManifests);
  }
}
