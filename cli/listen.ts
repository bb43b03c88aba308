import { once } from 'node:events';
import { InvalidArgumentError, Option } from 'commander';
import type { RunningServer } from '../shared/api/node-server.js';
import type { LocalService } from '../shared/service/local-service.js';
import { tell } from './output.js';

export const DEFAULT_PORT = 8080;

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

export const portOption = (): Option =>
  new Option('--port <n>', 'the port; 0 picks a free one').argParser(portNumber).default(DEFAULT_PORT);

export async function serveUntilStopped(server: RunningServer, service: LocalService): Promise<void> {
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  tell('Stopping once the cases under way have ended. The rest resume at the next start.');
  await server.close();
  await service.close();
}
