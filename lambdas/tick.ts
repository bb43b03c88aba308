import { currentService, runtime } from './support/deployment.js';
import { instrumented } from './support/instrumented.js';

/** The scheduled work of each minute. The heartbeat comes last, so that it stops if the work does. */
export const handler = instrumented(async () => {
  await (await currentService()).tick();
  runtime.metrics.count('Heartbeat');
});
