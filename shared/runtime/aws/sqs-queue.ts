import { SendMessageBatchCommand, type SQSClient } from '@aws-sdk/client-sqs';
import type { Lane, Message, Queue } from '../ports/queue.js';
import type { Clock } from '../ports/runtime.js';
import { sendInBatches, untilAllTaken } from './batches.js';

/** Messages hold only ids, so ten are far inside a batch's size limit. */
const MESSAGES_PER_BATCH = 10;

export type QueueUrls = Readonly<Record<Lane, Readonly<Record<Message['type'], string>>>>;

export class SqsQueue implements Queue {
  /** Lambda takes a chain of about 16 for a loop, and ends it. */
  readonly maxHops = 12;

  constructor(
    private readonly client: SQSClient,
    private readonly urls: QueueUrls,
    private readonly clock: Clock,
  ) {}

  send(messages: Iterable<Message>): Promise<void> {
    return sendInBatches(messages, MESSAGES_PER_BATCH, async (batch) => {
      for (const url of new Set(batch.map(this.urlOf))) {
        await this.sendBatch(
          url,
          batch.filter((message) => this.urlOf(message) === url),
        );
      }
    });
  }

  holds(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  private sendBatch(QueueUrl: string, messages: readonly Message[]): Promise<void> {
    const entries = messages.map((message, index) => ({
      Id: String(index),
      MessageBody: JSON.stringify(message),
      // On a standard queue this orders nothing. It makes SQS share the workers fairly between audits.
      MessageGroupId: message.auditId,
    }));
    return untilAllTaken('SQS', this.clock, entries, async (Entries) => {
      const { Failed = [] } = await this.client.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
      return Entries.filter(({ Id }) => Failed.some((failure) => failure.Id === Id));
    });
  }

  private readonly urlOf = ({ lane, type }: Message): string => this.urls[lane][type];
}
