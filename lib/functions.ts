import { Aws, Duration } from 'aws-cdk-lib/core';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import type { AwsSettings } from '../shared/runtime/aws/settings.js';
import { functionCode, SHIPPED_AUTHORITIES } from './code/function-code.js';
import { edgeToken } from './edge-token.js';
import { HandlerFunction, type HandlerFunctionProps } from './handler-function.js';
import type { Settings } from './props.js';
import type { Consumer, Queues } from './queues.js';
import type { Storage } from './storage.js';

/** API Gateway waits no longer for an answer. */
const API_TIMEOUT = Duration.seconds(29);

export const consumerTimeouts = ({ workerTimeoutSeconds }: Settings): Record<Consumer, Duration> => ({
  planner: Duration.minutes(15),
  worker: Duration.seconds(workerTimeoutSeconds),
  intake: Duration.minutes(15),
  'dead-letters': Duration.minutes(1),
});

export interface FunctionsProps {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly queues: Queues;
  readonly topic: ITopic;
}

type Sizing = Pick<HandlerFunctionProps, 'handler' | 'timeout' | 'memorySize' | 'readsFiles'>;

function environmentOf({ settings, storage, queues, topic }: FunctionsProps): AwsSettings {
  return {
    EVENHAND_DEPLOYMENT: Aws.STACK_NAME,
    EVENHAND_TABLE: storage.table.tableName,
    EVENHAND_FILES_BUCKET: storage.files.bucketName,
    EVENHAND_EVIDENCE_BUCKET: storage.evidence.bucketName,
    EVENHAND_INTERACTIVE_PLAN_QUEUE: queues.plans.interactive.queueUrl,
    EVENHAND_INTERACTIVE_TASK_QUEUE: queues.tasks.interactive.queueUrl,
    EVENHAND_BATCH_PLAN_QUEUE: queues.plans.batch.queueUrl,
    EVENHAND_BATCH_TASK_QUEUE: queues.tasks.batch.queueUrl,
    EVENHAND_TOPIC: topic.topicArn,
    EVENHAND_SIGNING_KEY: storage.signingKey.keyArn,
    EVENHAND_PROVIDER_SECRET: storage.providerKeys.secretArn,
    EVENHAND_PIECE_BYTES: String(Math.round(settings.pieceMegabytes * 1e6)),
  };
}

/** Models are reached as they are on one machine. The clients of the stack's own services ignore a proxy. */
const egressOf = ({ proxy, certificateAuthorities }: Settings): Record<string, string> => ({
  ...(proxy && { HTTPS_PROXY: proxy.url, NO_PROXY: proxy.except.join(',') }),
  ...(certificateAuthorities !== undefined && { NODE_EXTRA_CA_CERTS: `/var/task/${SHIPPED_AUTHORITIES}` }),
});

/** Each function: its size, the queues that it reads, and all that it may do. */
export class Functions extends Construct {
  readonly api: HandlerFunction;
  readonly streamingApi: HandlerFunction;
  readonly planner: HandlerFunction;
  readonly worker: HandlerFunction;
  readonly deadLetters: HandlerFunction;
  readonly intake: HandlerFunction;
  readonly tick: HandlerFunction;
  readonly cleanup: HandlerFunction;

  constructor(scope: Construct, id: string, props: FunctionsProps) {
    super(scope, id);
    const { settings, storage, queues, topic } = props;
    const { config, network, interactiveWorkers, batchWorkers } = settings;
    const timeouts = consumerTimeouts(settings);
    const code = functionCode(this, settings);
    const environment = { ...environmentOf(props), ...egressOf(settings) };
    const create = (name: string, sizing: Sizing): HandlerFunction =>
      new HandlerFunction(this, name, { ...sizing, code, environment, storage, network });

    this.api = create('Api', { handler: 'api', timeout: API_TIMEOUT, memorySize: 1769, readsFiles: true });
    this.streamingApi = create('StreamingApi', {
      handler: 'streaming-api',
      timeout: timeouts.worker,
      memorySize: 1024,
    });
    for (const each of [this.api, this.streamingApi]) {
      each.function.addEnvironment('EVENHAND_ADMIN_SECRET', storage.adminKey.secretArn);
      if (settings.console) each.function.addEnvironment('EVENHAND_EDGE_TOKEN', edgeToken());
      each.access
        .files('audits', 'read', 'write', 'delete')
        .files('downloads', 'read', 'write', 'delete')
        .evidence()
        .secret(storage.adminKey)
        .secret(storage.providerKeys)
        .models(config)
        .send(queues.plans)
        .notify(topic);
    }
    this.api.access.files('uploads', 'read', 'write', 'delete').files('scratch', 'delete');

    this.planner = create('Planner', {
      handler: 'planner',
      timeout: timeouts.planner,
      memorySize: 2048,
      readsFiles: true,
    })
      .consume(queues.plans.interactive, { batchSize: 1, maxConcurrency: interactiveWorkers })
      .consume(queues.plans.batch, { batchSize: 1, maxConcurrency: batchWorkers });
    this.planner.access
      .models(config)
      .files('audits', 'read', 'write')
      .files('uploads', 'read')
      .files('scratch', 'read', 'write', 'delete')
      .evidence()
      .secret(storage.providerKeys)
      .send(queues.plans)
      .send(queues.tasks)
      .notify(topic);

    // A person waits for an interactive task, so it shares its invocation with no slower one.
    this.worker = create('Worker', {
      handler: 'worker',
      timeout: timeouts.worker,
      memorySize: 2048,
      readsFiles: true,
    })
      .consume(queues.tasks.interactive, { batchSize: 1, maxConcurrency: interactiveWorkers })
      .consume(queues.tasks.batch, { batchSize: 10, maxConcurrency: batchWorkers });
    this.worker.access
      .files('audits', 'read', 'delete')
      .files('scratch', 'read', 'write')
      .secret(storage.providerKeys)
      .models(config)
      .send(queues.plans)
      .send(queues.tasks)
      .notify(topic);

    this.deadLetters = create('DeadLetters', {
      handler: 'dead-letters',
      timeout: timeouts['dead-letters'],
      memorySize: 512,
    }).consume(queues.deadSteps, { batchSize: 10, maxConcurrency: 2 });
    this.deadLetters.access.send(queues.plans);

    this.intake = create('Intake', {
      handler: 'intake',
      timeout: timeouts.intake,
      memorySize: 2048,
      readsFiles: true,
    }).consume(queues.manifests, { batchSize: 1, maxConcurrency: 5 });
    this.intake.access
      .files('batches', 'read')
      .files('uploads', 'read', 'write')
      .files('receipts', 'write')
      .secret(storage.providerKeys)
      .send({ batch: queues.plans.batch })
      .notify(topic);

    this.tick = create('Tick', { handler: 'tick', timeout: Duration.minutes(5), memorySize: 1024 });
    this.tick.access
      .models(config)
      .files('audits', 'read', 'write', 'delete')
      .files('uploads', 'delete')
      .files('scratch', 'delete')
      .files('downloads', 'delete')
      .evidence()
      .secret(storage.providerKeys)
      .send(queues.plans)
      .notify(topic);

    this.cleanup = create('Cleanup', { handler: 'cleanup', timeout: Duration.minutes(15), memorySize: 512 });
  }

  get all(): HandlerFunction[] {
    return this.node.children.filter((child) => child instanceof HandlerFunction);
  }
}
