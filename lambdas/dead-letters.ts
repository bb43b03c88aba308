import { messageSchema } from '../shared/runtime/ports/queue.js';
import { queueHandler } from './support/queue-handler.js';

/** Turns a step that failed on every delivery into a failed result, so that its audit still ends. */
export const handler = queueHandler(({ engine }, body) =>
  engine.abandon(messageSchema.parse(body), 'The step failed on every delivery. The logs give the cause.'),
);
