import { finished } from 'node:stream/promises';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Command } from 'commander';
import { withApi } from '../connect.js';
import { createMcpServer } from '../mcp/server.js';
import type { CommonFlags } from '../options.js';

export function define(command: Command): void {
  command
    .option('--api <url>', 'use a deployment, with the key in EVENHAND_API_KEY')
    .option('--config <file>', 'the configuration (default: evenhand.config.yaml)')
    .action((flags: CommonFlags) =>
      withApi({ ...flags, serves: true }, async (api) => {
        const connection = serveStdio(() => createMcpServer(api));
        await finished(process.stdin);
        await connection.close();
      }),
    );
}
