import { PublishCommand, type SNSClient } from '@aws-sdk/client-sns';
import type { Notifier } from '../ports/runtime.js';

const MAX_SUBJECT_LENGTH = 99;
/** At three bytes each, this many still fit in a message. */
const MAX_MESSAGE_LENGTH = 80_000;

export class SnsNotifier implements Notifier {
  constructor(
    private readonly client: SNSClient,
    private readonly topicArn: string,
  ) {}

  /** SNS refuses a long or unusual subject, so the message repeats it in full. */
  async notify(subject: string, text: string): Promise<void> {
    const plain = subject.replace(/[^\x21-\x7e]+/g, ' ').trim();
    await this.client.send(
      new PublishCommand({
        TopicArn: this.topicArn,
        Subject: plain.slice(0, MAX_SUBJECT_LENGTH) || 'Evenhand',
        Message: Buffer.from(`${subject}\n\n${text}`.slice(0, MAX_MESSAGE_LENGTH)).toString(),
      }),
    );
  }
}
