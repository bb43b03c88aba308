import { manifestsIn } from './batches/s3-event.js';
import { startBatch } from './batches/start-batch.js';
import { queueHandler } from './support/queue-handler.js';

/** Starts an audit for each manifest that is written to the files bucket. */
export const handler = queueHandler(async (service, event) => {
  for (const manifest of manifestsIn(event)) await startBatch(service, manifest);
});
