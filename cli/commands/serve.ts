import { once } from 'node:events';
import { InvalidArgumentError, type Command } from 'commander';
import { startServer } from '../../shared/api/node-server.js';
import { openLocalService } from '../local.js';
import { print, tell } from '../output.js';

const DEFAULT_PORT = 8080;

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

export function define(command: Command): void {
  command
    .option('--port <n>', 'the port; 0 picks a free one', portNumber, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--config <file>', 'the configuration (default: evenhand.config.yaml)')
    .action(async (flags: { port: number; host: string; config?: string }) => {
      const service = await openLocalService(flags);
      const server = await startServer(service, flags);
      print(`Evenhand is listening on ${server.url}`);
      if ((await service.accounts.keys.list()).length === 0) {
        tell('There is no API key yet. Make one with: evenhand keys create --role admin');
      }

      await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
      tell('Stopping once the cases under way have ended. The rest resume at the next start.');
      await server.close();
      await service.close();
    });
}
