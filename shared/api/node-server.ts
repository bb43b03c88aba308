import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import type { LocalService } from '../service/local-service.js';
import { codeOf, InputError, messageOf, StorageError } from '../support/errors.js';
import { packageFile } from '../support/package-files.js';
import { createApp } from './app.js';
import { consoleFile } from './console-files.js';

const TICK_MS = 2000;

export interface RunningServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the API and the console, and does the scheduled work that EventBridge does on AWS. */
export async function startServer(
  service: LocalService,
  { host, port }: { host: string; port: number },
): Promise<RunningServer> {
  // With its signing key lost, it would take audits that it could never seal.
  await service.runtime.signer.publicKey();
  const consoleFolder = packageFile('dist', 'console');
  const app = createApp(service, { fallback: (request) => consoleFile(consoleFolder, request) });
  const listener = getRequestListener(
    (request, { incoming }) => app.fetch(request, { peer: incoming.socket.remoteAddress }),
    { overrideGlobalObjects: false },
  );
  const server = createServer((request, response) => void listener(request, response));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const cause =
      codeOf(error) === 'EADDRINUSE' ? 'the port is in use. Choose another with --port' : messageOf(error);
    throw new InputError(`Cannot listen on ${host}:${port}: ${cause}.`);
  }
  const stop = new AbortController();
  const ticking = tickUntil(stop.signal, service);
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      stop.abort();
      server.close().closeAllConnections();
      await ticking;
    },
  };
}

async function tickUntil(stopped: AbortSignal, service: LocalService): Promise<void> {
  while (!stopped.aborted) {
    await service.tick().catch((error: unknown) => {
      const cause =
        error instanceof StorageError ? error.message : error instanceof Error ? error.name : 'unknown';
      service.runtime.log.error('The scheduled work failed', { cause });
    });
    await sleep(TICK_MS, undefined, { signal: stopped }).catch(() => undefined);
  }
}
