import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { CLOSING_SECONDS } from '../../shared/runtime/aws/settings.js';
import { messageSchema } from '../../shared/runtime/ports/queue.js';
import type { Service } from '../../shared/service/service.js';
import { currentService, runtime } from './deployment.js';
import { instrumented, type Handler } from './instrumented.js';

type HandleBody = (service: Service, body: unknown, deadline: number) => Promise<void>;

/** A handler that takes each message of a batch apart from the others. */
export const queueHandler = (handle: HandleBody): Handler<SQSEvent, SQSBatchResponse> =>
  instrumented(async ({ Records }: SQSEvent, context) => {
    const deadline = Date.now() + context.getRemainingTimeInMillis() - CLOSING_SECONDS * 1000;
    const service = await currentService();
    return runtime.consumer.consume(Records, ({ body }) => handle(service, JSON.parse(body), deadline));
  });

export const runStep: HandleBody = ({ engine }, body, deadline) =>
  engine.handle(messageSchema.parse(body), deadline);
