import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { required } from '../../shared/support/iterate.js';

export const EVENHAND = resolve('dist/bin/evenhand.js');

const MEMORY_POLL_MS = 100;

export interface Run {
  readonly seconds: number;
  /** Peak resident memory. Linux alone reports it. */
  readonly megabytes: number;
  readonly code: number | null;
}

function peakMegabytes({ pid }: ChildProcess): number {
  try {
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid ?? 0}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** Runs a program to its end, start-up included. */
export async function timed(
  command: string,
  args: readonly string[],
  options: SpawnOptions = {},
): Promise<Run> {
  const start = performance.now();
  const child = spawn(command, args, { stdio: 'ignore', ...options });
  let megabytes = 0;
  const poll = setInterval(() => (megabytes = Math.max(megabytes, peakMegabytes(child))), MEMORY_POLL_MS);
  await once(child, 'exit');
  clearInterval(poll);
  return { seconds: (performance.now() - start) / 1000, megabytes, code: child.exitCode };
}

export interface Server {
  readonly url: string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a Node program, and waits for it to print its address. */
export function startServer(args: readonly string[], options: SpawnOptions = {}): Promise<Server> {
  const child = spawn(process.execPath, args, { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  async function stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    child.kill(signal);
    await exited;
  }
  return new Promise((started, failed) => {
    child.stdout.on('data', (text: Buffer) => {
      const url = /http:\/\/[\d.:]+/.exec(text.toString())?.[0];
      if (url !== undefined) started({ url, stop });
    });
    void exited.then(() => {
      failed(new Error(`${args.join(' ')} ended before it listened`));
    });
  });
}

/** The race whose ratio is the median. */
export function middleRace<Race extends { readonly ratio: number }>(races: readonly Race[]): Race {
  const middle = median(races.map(({ ratio }) => ratio));
  return required(
    races.find(({ ratio }) => ratio === middle),
    'the middle race',
  );
}

export const median = (values: readonly number[]): number =>
  [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
