import { ChangeMessageVisibilityCommand, type SQSClient } from '@aws-sdk/client-sqs';
import type { SQSBatchResponse, SQSRecord } from 'aws-lambda';
import type { Runtime } from '../ports/runtime.js';
import { describeFailure } from './telemetry.js';

const FIRST_RETRY_SECONDS = 5;
const MAX_RETRY_SECONDS = 15 * 60;

function urlOf(queueArn: string): string {
  const [, partition, , region = '', account = '', name = ''] = queueArn.split(':');
  return `https://sqs.${region}.amazonaws.com${partition === 'aws-cn' ? '.cn' : ''}/${account}/${name}`;
}

/** Handles the records of one invocation together, and has only those that failed delivered again. */
export class SqsConsumer {
  constructor(
    private readonly client: SQSClient,
    private readonly runtime: Pick<Runtime, 'log' | 'metrics'>,
  ) {}

  async consume(
    records: readonly SQSRecord[],
    handle: (record: SQSRecord) => Promise<void>,
  ): Promise<SQSBatchResponse> {
    const batchItemFailures: SQSBatchResponse['batchItemFailures'] = [];
    await Promise.all(
      records.map(async (record) => {
        try {
          await handle(record);
        } catch (error) {
          batchItemFailures.push({ itemIdentifier: record.messageId });
          await this.retrySoon(record, error);
        }
      }),
    );
    return { batchItemFailures };
  }

  private async retrySoon(record: SQSRecord, error: unknown): Promise<void> {
    const { log, metrics } = this.runtime;
    const { messageId, attributes } = record;
    const deliveries = Number(attributes.ApproximateReceiveCount);
    const auditId = attributes.MessageGroupId ?? '';
    log.error('A message failed', { messageId, auditId, deliveries, ...describeFailure(error) });
    // To Lambda's own Errors metric, an invocation with failed records is a success.
    metrics.count('FailedMessages');

    // Left alone, the message would stay hidden for six times the function's timeout.
    const command = new ChangeMessageVisibilityCommand({
      QueueUrl: urlOf(record.eventSourceARN),
      ReceiptHandle: record.receiptHandle,
      VisibilityTimeout: Math.min(FIRST_RETRY_SECONDS * 4 ** (deliveries - 1), MAX_RETRY_SECONDS),
    });
    await this.client.send(command).catch((cause: unknown) => {
      log.error('A retry could not be brought forward', { messageId, ...describeFailure(cause) });
    });
  }
}
