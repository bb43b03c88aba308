import type { Message } from '@aws-sdk/client-sqs';
import type { Gate } from './gate.js';
import type { EmulatedFunction } from './lambda.js';
import { REGION, type Operator } from './operator.js';
import type { Resource, Template } from './template.js';

/** One event source mapping of the template: it reads a queue, and invokes a function, as Lambda would. */
export class EventSource {
  /** The queue's name among the constructs, such as `BatchTasks`. */
  readonly name: string;
  readonly url: string;
  private readonly settings: any;

  constructor(
    mapping: Resource,
    template: Template,
    private readonly target: EmulatedFunction,
    private readonly gate: Gate,
    private readonly sqs: Operator['sqs'],
  ) {
    const queueId = mapping.raw.Properties.EventSourceArn['Fn::GetAtt'][0];
    this.name = template
      .resources('SQS::Queue')
      .find(({ id }) => id === queueId)!
      .path.split('/')
      .at(-1)!;
    this.url = template.fill({ Ref: queueId });
    this.settings = mapping.properties;
    for (const operation of ['ReceiveMessage', 'DeleteMessage', 'GetQueueAttributes']) {
      const call = { service: 'sqs', action: `sqs:${operation}`, resource: this.settings.EventSourceArn };
      if (!target.policy.admits(call))
        gate.violations.push(`${target.handler} may not ${operation} on ${this.name}`);
    }
  }

  async waiting() {
    const AttributeNames = ['ApproximateNumberOfMessages' as const];
    const { Attributes } = await this.sqs.getQueueAttributes({ QueueUrl: this.url, AttributeNames });
    return Number(Attributes!.ApproximateNumberOfMessages);
  }

  /** Delivers one batch `copies` times at once, and says whether there was one. */
  async deliverBatch(copies: number) {
    const { Messages = [] } = await this.sqs.receiveMessage({
      QueueUrl: this.url,
      MaxNumberOfMessages: this.settings.BatchSize,
      MessageSystemAttributeNames: ['All'],
    });
    if (Messages.length === 0) return false;
    const failures = await Promise.all(Array.from({ length: copies }, () => this.failuresOf(Messages)));
    const hasFailed = ({ MessageId }: Message) => failures.every((failed) => failed.includes(MessageId!));
    const entry = ({ MessageId, ReceiptHandle }: Message) => ({ Id: MessageId, ReceiptHandle });

    const done = Messages.filter((message) => !hasFailed(message)).map(entry);
    if (done.length > 0) await this.sqs.deleteMessageBatch({ QueueUrl: this.url, Entries: done });
    // A test does not sit out the visibility timeout.
    for (const { ReceiptHandle } of Messages.filter(hasFailed)) {
      await this.sqs.changeMessageVisibility({ QueueUrl: this.url, ReceiptHandle, VisibilityTimeout: 0 });
    }
    return true;
  }

  private async failuresOf(messages: Message[]): Promise<string[]> {
    const Records = messages.map((message) => ({
      messageId: message.MessageId,
      receiptHandle: message.ReceiptHandle,
      body: message.Body,
      attributes: message.Attributes,
      messageAttributes: {},
      eventSource: 'aws:sqs',
      eventSourceARN: this.settings.EventSourceArn,
      awsRegion: REGION,
    }));
    const depth = Math.max(...messages.map(({ MessageId }) => this.gate.depthOfMessage.get(MessageId!) ?? 0));
    try {
      const { batchItemFailures } = await this.target.invoke({ Records }, depth);
      const areHeeded = this.settings.FunctionResponseTypes?.includes('ReportBatchItemFailures');
      return areHeeded ? batchItemFailures.map(({ itemIdentifier }) => itemIdentifier) : [];
    } catch {
      return messages.map(({ MessageId }) => MessageId!);
    }
  }
}
