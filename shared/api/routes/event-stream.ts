import type { Service } from '../../service/service.js';

export const EVENT_STREAM = 'text/event-stream';

/** CloudFront, and many proxies, end a response after 60 silent seconds. */
const HEARTBEAT_MS = 15_000;

export type SendEvent = (data: string, name?: string) => void;

/**
 * Replies with server-sent events. The stream ends only when `work` has, so Lambda leaves nothing running.
 * If the reader leaves, the work goes on, and the record is whole.
 */
export function eventStream(
  { runtime }: Service,
  work: (send: SendEvent) => Promise<void>,
  headers: Readonly<Record<string, string>> = {},
): Response {
  let isOpen = true;
  const body = new ReadableStream<Uint8Array>({
    async start(controller) {
      const write = (block: string): void => {
        if (isOpen) controller.enqueue(Buffer.from(`${block}\n\n`));
      };
      const send: SendEvent = (data, name) => {
        write(`${name === undefined ? '' : `event: ${name}\n`}data: ${data}`);
      };
      const heartbeat = setInterval(write, HEARTBEAT_MS, ': heartbeat');
      try {
        await work(send);
      } catch (error) {
        runtime.log.error('A stream failed', { error: error instanceof Error ? error.name : 'unknown' });
        runtime.metrics.count('ApiErrors');
        send(
          JSON.stringify({ error: { message: 'The server failed before the reply was finished.' } }),
          'error',
        );
      }
      clearInterval(heartbeat);
      if (isOpen) controller.close();
    },
    cancel() {
      isOpen = false;
    },
  });
  return new Response(body, {
    headers: { ...headers, 'content-type': EVENT_STREAM, 'x-accel-buffering': 'no' },
  });
}
