import { runtime } from './support/deployment.js';
import { instrumented } from './support/instrumented.js';

/** Deletes the large values that a crash left in S3 without their record. */
export const handler = instrumented(async () => {
  runtime.log.info('Cleaned up', { orphans: await runtime.spills.deleteOrphans() });
});
