import { parseInput } from '../../support/parse-input.js';
import type { Clock, Runtime, Transfers } from '../ports/runtime.js';
import { systemClock } from '../ports/system-clock.js';
import { createClients } from './clients.js';
import { DynamoRecords } from './dynamo-records.js';
import { KmsSigner } from './kms-signer.js';
import { ManagedSecrets } from './managed-secrets.js';
import { RecordTable } from './record-table.js';
import { S3Blobs } from './s3-blobs.js';
import { S3Transfers } from './s3-transfers.js';
import { awsSettingsSchema } from './settings.js';
import { SnsNotifier } from './sns-notifier.js';
import { Spills } from './spills.js';
import { SqsConsumer } from './sqs-consumer.js';
import { SqsQueue } from './sqs-queue.js';
import { CloudWatchLog, CloudWatchMetrics } from './telemetry.js';

export interface AwsRuntime extends Runtime {
  readonly transfers: Transfers;
  readonly secrets: ManagedSecrets;
  readonly metrics: CloudWatchMetrics;
  readonly log: CloudWatchLog;
  readonly consumer: SqsConsumer;
  readonly spills: Spills;
}

/** DynamoDB, S3, SQS, KMS, Secrets Manager, SNS and CloudWatch. Opening it sends no request. */
export function openAwsRuntime(
  env: Readonly<Record<string, string | undefined>>,
  clock: Clock = systemClock,
): AwsRuntime {
  const settings = parseInput(awsSettingsSchema, env, "The function's environment");
  const clients = createClients();
  const table = new RecordTable(clients.dynamo, settings.EVENHAND_TABLE, clock);
  const blobs = new S3Blobs(clients.s3, settings.EVENHAND_FILES_BUCKET);
  const spills = new Spills(table, blobs, clock);
  const log = new CloudWatchLog(settings.EVENHAND_DEPLOYMENT);
  const metrics = new CloudWatchMetrics(settings.EVENHAND_DEPLOYMENT);
  const queueUrls = {
    interactive: {
      advance: settings.EVENHAND_INTERACTIVE_PLAN_QUEUE,
      task: settings.EVENHAND_INTERACTIVE_TASK_QUEUE,
    },
    batch: { advance: settings.EVENHAND_BATCH_PLAN_QUEUE, task: settings.EVENHAND_BATCH_TASK_QUEUE },
  };
  const secretIds = {
    providerKeys: settings.EVENHAND_PROVIDER_SECRET,
    adminKey: settings.EVENHAND_ADMIN_SECRET,
  };

  return {
    clock,
    log,
    metrics,
    blobs,
    spills,
    pieceBytes: Number(settings.EVENHAND_PIECE_BYTES),
    records: new DynamoRecords(table, spills),
    evidence: new S3Blobs(clients.s3, settings.EVENHAND_EVIDENCE_BUCKET),
    transfers: new S3Transfers(clients.presigner, settings.EVENHAND_FILES_BUCKET),
    queue: new SqsQueue(clients.sqs, queueUrls, clock),
    consumer: new SqsConsumer(clients.sqs, { log, metrics }),
    secrets: new ManagedSecrets(clients.secrets, secretIds, clock),
    signer: new KmsSigner(clients.kms, settings.EVENHAND_SIGNING_KEY),
    notifier: new SnsNotifier(clients.sns, settings.EVENHAND_TOPIC),
  };
}
