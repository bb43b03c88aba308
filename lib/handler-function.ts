import { Size, type Duration } from 'aws-cdk-lib/core';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Function as LambdaFunction, Runtime, type Code } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { Access } from './access.js';
import { except } from './exceptions.js';
import type { Settings } from './props.js';
import type { Storage } from './storage.js';

export interface HandlerFunctionProps {
  /** The name of its file in `lambdas/`. */
  readonly handler: string;
  readonly timeout: Duration;
  readonly memorySize: number;
  /** For a function that copies users' files to its disk. */
  readonly readsFiles?: boolean;
  readonly code: Code;
  readonly environment: Readonly<Record<string, string>>;
  readonly storage: Storage;
  readonly network: Settings['network'];
}

/** One handler, with a role and a log group of its own. It starts with the record store and nothing else. */
export class HandlerFunction extends Construct {
  readonly function: LambdaFunction;
  readonly access: Access;

  constructor(scope: Construct, id: string, props: HandlerFunctionProps) {
    super(scope, id);
    const { handler, timeout, memorySize, readsFiles, code, environment, storage, network } = props;
    const logGroup = new LogGroup(this, 'Logs', { retention: RetentionDays.ONE_YEAR });
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    this.access = new Access(role, storage).records();
    this.access.allow(['logs:CreateLogStream', 'logs:PutLogEvents'], [logGroup.logGroupArn]);
    if (network) this.access.networkInterfaces();

    this.function = new LambdaFunction(this, 'Function', {
      description: `Evenhand: ${handler}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.X86_64,
      handler: `${handler}.handler`,
      ephemeralStorageSize: readsFiles ? Size.gibibytes(10) : undefined,
      environment: { ...environment },
      code,
      timeout,
      memorySize,
      role,
      logGroup,
      ...network,
    });
    except(
      this.function,
      'L1',
      'The runtime is pinned, so that a new aws-cdk-lib cannot change it untested.',
    );
  }

  /** Concurrency is capped here, as reserving it would turn throttled deliveries into dead letters. */
  consume(queue: IQueue, options: { readonly batchSize: number; readonly maxConcurrency: number }): this {
    this.access.consume(queue);
    this.function.addEventSourceMapping(queue.node.id, {
      eventSourceArn: queue.queueArn,
      reportBatchItemFailures: true,
      ...options,
    });
    return this;
  }
}
