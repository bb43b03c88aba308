import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import { describeFailure } from '../../shared/runtime/aws/telemetry.js';
import { runtime } from './deployment.js';

/** Middy's default of 5 ms is too short to log the timeout and write the metrics. */
const GIVE_UP_EARLY_MS = 2000;

export type Handler<Event, Result> = (event: Event, context: Context) => Promise<Result>;

/** What every handler gets: logs that name the invocation, its metrics written out, and errors made safe. */
export function instrumented<Event, Result>(
  handle: Handler<Event, Result>,
  { streamifyResponse = false } = {},
): Handler<Event, Result> {
  const { log, metrics } = runtime;
  function flush(): void {
    metrics.flush();
  }
  // Unlike an `after` middleware, `requestEnd` waits for the end of a streamed response.
  return middy<Event, Result>({
    timeoutEarlyInMillis: GIVE_UP_EARLY_MS,
    streamifyResponse,
    requestEnd: flush,
  })
    .before(({ context }) => {
      log.enter(context);
    })
    .onError((request) => {
      log.error('An invocation failed', describeFailure(request.error));
      flush();
      // Lambda logs whatever is thrown, and the original may quote an applicant's data.
      request.error = new Error('The invocation failed. The line before this says where.');
    })
    .handler(handle);
}
