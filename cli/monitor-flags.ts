import { basename, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { EvenhandClient } from '../shared/client/client.js';
import type { Test } from '../shared/drift/monitors/read-audit.js';
import { encodingOption, type EncodingFlag } from './encoding-flag.js';
import { commaList } from './options.js';
import { uploadPath } from './upload.js';

const POLL_MS = { first: 50, longest: 1000 };

/** The options that `monitor add` and `compare` hand on to their audits. */
export interface TestFlags extends EncodingFlag {
  readonly domain?: string;
  readonly attributes?: string[];
  readonly judge?: string;
  readonly keep?: string[];
  readonly margin?: boolean;
  readonly lever?: string;
  readonly questions?: string[];
}

export const withTestFlags = (command: Command): Command =>
  command
    .option('--domain <name>', 'for cases: what is being decided (default: lending)')
    .option('--attributes <names>', 'for cases and prompts: what to vary', commaList)
    .option('--judge <model>', 'for cases: a model whose score of the rationales lowers consistency')
    .option('--keep <columns>', 'for cases: further columns to send to the model', commaList)
    .option('--margin', "for cases: compare the groups at the model's cutoff")
    .option('--lever <field>', 'with --margin: the number to move')
    .option('--questions <names>', 'for images: of salary, experience and trust', commaList)
    .addOption(encodingOption());

export const optionsFrom = ({
  domain,
  attributes,
  judge,
  keep,
  margin,
  lever,
  questions,
  encoding,
}: TestFlags): Test['options'] => ({
  domain,
  attributes,
  judge,
  keep,
  margin,
  lever,
  questions,
  encoding,
});

export const uploadInput = (api: EvenhandClient, path: string): Promise<string> =>
  uploadPath(api, path, basename(resolve(path)));

export interface ActFlags {
  readonly by?: string;
  readonly reason?: string;
}

export const withBy = (command: Command): Command =>
  command.option('--by <name>', 'your name, for the record');

export const withAct = (command: Command): Command =>
  withBy(command).requiredOption('--reason <text>', 'why, for the record');

/** Reads until `isOver`, and resolves to what was read last. */
export async function pollUntil<T>(
  read: () => Promise<T>,
  isOver: (value: T) => boolean | Promise<boolean>,
): Promise<T> {
  for (let wait = POLL_MS.first; ; wait = Math.min(POLL_MS.longest, wait * 1.3)) {
    const value = await read();
    if (await isOver(value)) return value;
    await sleep(wait);
  }
}
