import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Received {
  method: string;
  url: string;
  headers: IncomingMessage['headers'];
  text: string;
  body: any;
}

/** An HTTP server on loopback. What `handle` returns is sent as JSON; return nothing to use `response`. */
export async function serveOnLoopback(handle: (request: Received, response: ServerResponse) => unknown) {
  const requests: Received[] = [];
  const server = createServer((incoming, response) => {
    const chunks: Buffer[] = [];
    incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
    incoming.on('end', async () => {
      const text = Buffer.concat(chunks).toString();
      const body =
        text !== '' && incoming.headers['content-type']?.includes('json') ? JSON.parse(text) : undefined;
      const request = { method: incoming.method!, url: incoming.url!, headers: incoming.headers, text, body };
      requests.push(request);
      const reply = await handle(request, response);
      if (reply === undefined || reply === response) return;
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify(reply));
    });
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () =>
      new Promise<void>((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}
