import type { Command } from 'commander';
import { startServer } from '../../shared/api/node-server.js';
import { portOption, serveUntilStopped } from '../listen.js';
import { openLocalService } from '../local.js';
import { print, tell } from '../output.js';

export function define(command: Command): void {
  command
    .addOption(portOption())
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--config <file>', 'the configuration (default: evenhand.config.yaml)')
    .action(async (flags: { port: number; host: string; config?: string }) => {
      const service = await openLocalService({ ...flags, serves: true });
      const { keys, users } = service.accounts;
      const [hasKeys, hasUsers] = [(await keys.list()).length > 0, (await users.list()).length > 0];
      const server = await startServer(service, flags);
      const stopped = serveUntilStopped(server, service);
      print(`Evenhand is listening on ${server.url}`);
      if (!hasKeys) tell('There is no API key yet. Make one with: evenhand keys create --role admin');
      if (!hasUsers && service.config.api.oidc?.clientId === undefined) {
        tell(
          'No one can sign in to the console yet. Invite yourself with:',
          `  evenhand users invite <email> --name <name> --role admin --console ${server.url}`,
        );
      }
      await stopped;
    });
}
