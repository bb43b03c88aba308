import { queueHandler, runStep } from './support/queue-handler.js';

/** Reads uploads, plans rounds, and concludes audits. */
export const handler = queueHandler(runStep);
