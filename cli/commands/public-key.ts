import type { Command } from 'commander';
import { z } from 'zod';
import { withApi } from '../connect.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';

const keySchema = z.object({ publicKey: z.string(), fingerprint: z.string() });

export function define(command: Command): void {
  withCommonFlags(command).action(async (flags: CommonFlags) => {
    const key = await withApi(flags, (api) => api.json('GET', '/v1/evidence/key', keySchema));
    printResult(flags, key, () => key.publicKey.trim().split('\n'));
    tell(`Its fingerprint is ${key.fingerprint}.`);
  });
}
