import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Command } from 'commander';
import { startServer } from '../../shared/api/node-server.js';
import { loadConfig } from '../../shared/config/load.js';
import { paint } from '../../shared/reports/parts/terminal.js';
import { openExampleService, seedExamples } from '../../shared/service/examples.js';
import { portOption, serveUntilStopped } from '../listen.js';
import { dataFolder, setting } from '../local.js';
import { print, tell } from '../output.js';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

function openBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => {
      tell('No browser could be started. Open the address yourself.');
    })
    .unref();
}

export function define(command: Command): void {
  command
    .addOption(portOption())
    .option('--no-open', 'do not start a browser')
    .action(async ({ port, open }: { port: number; open: boolean }) => {
      // Apart from the real records, so that no example is ever taken for one.
      const home = join(dataFolder(), 'examples');
      // A line for each request would scroll the password out of sight.
      const log = {
        info: () => undefined,
        error: (message: string, fields?: object) => {
          tell(`${message} ${JSON.stringify(fields)}`);
        },
      };
      const service = openExampleService({
        home,
        log,
        env: process.env,
        config: await loadConfig(setting('EVENHAND_CONFIG')),
      });
      // First, so that a second start fails on the port before it changes the password.
      const server = await startServer(service, { host: '127.0.0.1', port });
      tell('Preparing the examples…');
      const { email, password } = await seedExamples(service).catch(async (error: unknown) => {
        await server.close();
        throw error;
      });
      const stopped = serveUntilStopped(server, service);
      print(
        '',
        `The console is at ${paint.strong(server.url)}`,
        `  Email:    ${email}`,
        `  Password: ${password}`,
        '',
        `The password is new at each start. The examples, and all that you do here, are in ${home}.`,
        'For real records, use "evenhand serve".',
      );
      if (open && process.stdout.isTTY) openBrowser(server.url);
      await stopped;
    });
}
