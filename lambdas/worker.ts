import { queueHandler, runStep } from './support/queue-handler.js';

/** Runs tasks, and so makes an audit's model calls. */
export const handler = queueHandler(runStep);
