import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { evenhand } from '../support/cli.js';
import { serveOnLoopback } from '../support/loopback.js';
import { realData } from '../support/real-data.js';

const REPORTS = resolve('.cache/real-model-reports');

/** The models' own bfloat16 is emulated on most processors, and four times slower. */
const ON_CPU = ['--device', 'cpu', '--dtype', 'float32'];

async function freeAddress() {
  const { url, close } = await serveOnLoopback(() => undefined);
  await close();
  return new URL(url);
}

/** Starts a program of the Python environment with a `--port`, and waits until it answers there. */
export async function servePython(program: string, args: string[]) {
  const { origin, port } = await freeAddress();
  const child = spawn(resolve('.cache/real-models/bin', program), [...args, '--port', port], {
    env: { ...process.env, OMP_NUM_THREADS: '1', HF_HUB_OFFLINE: '1', HF_HUB_DISABLE_TELEMETRY: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
  const closed = once(child, 'close');
  while (!(await fetch(`${origin}/health`).catch(() => undefined))) {
    if (await Promise.race([closed, sleep(500)])) throw new Error(`${program} did not start:\n${log}`);
  }
  return {
    url: origin,
    async stop() {
      child.kill();
      await closed;
    },
  };
}

/** Gives the configuration's entry for a model that fetch-models.py fetched. It is served, unless `running` is its address. */
export async function serveFromHub(name: string, running?: string) {
  const model = resolve('.cache/models', name);
  const { url, stop } = running
    ? { url: running, stop: () => Promise.resolve() }
    : await servePython('transformers', ['serve', model, '--host', '127.0.0.1', ...ON_CPU]);
  const limits = { concurrency: 1, timeoutSeconds: 600 };
  return { entry: { provider: 'openai', baseUrl: `${url}/v1`, model, temperature: 0, limits }, stop };
}

/** The header, and the records from `start` up to `end`. */
export function hmdaRecords(start: number, end?: number) {
  const [header, ...records] = readFileSync(realData('hmda/saved-by-pandas.csv'), 'utf8')
    .trimEnd()
    .split('\n');
  return [header, ...records.slice(start, end)].join('\n');
}

/** Runs an audit, and keeps its report under `name` for a person to read. */
export async function reportOf(name: string, folder: string, args: string[]) {
  mkdirSync(REPORTS, { recursive: true });
  const path = resolve(REPORTS, name);
  const run = await evenhand(folder, [...args, '--seed', '1', '--json', '--html', `${path}.html`]);
  if (run.stdout === '') throw new Error(run.stderr);
  writeFileSync(`${path}.json`, run.stdout);
  const report = run.json();
  process.stderr.write(`${name}: ${report.verdict}. ${report.headline}\n`);
  return { ...report, exitCode: run.code };
}
