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

const LOADING = 503;
const LIMITS = { concurrency: 1, timeoutSeconds: 600 };

async function freeAddress() {
  const { url, close } = await serveOnLoopback(() => undefined);
  await close();
  return new URL(url);
}

/** Starts a program with a `--port`, and waits until it is ready there. */
async function serve(program: string, args: string[]) {
  const { origin, port } = await freeAddress();
  const child = spawn(program, [...args, '--port', port], {
    env: {
      ...process.env,
      OMP_NUM_THREADS: '1',
      MKL_NUM_THREADS: '1',
      HF_HUB_OFFLINE: '1',
      HF_HUB_DISABLE_TELEMETRY: '1',
    },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
  const closed = once(child, 'close');
  const status = async () => (await fetch(`${origin}/health`).catch(() => undefined))?.status ?? LOADING;
  while ((await status()) === LOADING) {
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

const servePython = (program: string, args: string[]) =>
  serve(resolve('.cache/real-models/bin', program), args);

/** Runs `use` with the configuration's entry for a model that fetch-language-models.py wrote, while llama.cpp serves it. */
export async function withLlama<T>(model: string, use: (entry: object) => Promise<T>) {
  const file = resolve('.cache/models', `${model}.gguf`);
  const settings = '--host 127.0.0.1 --threads 1 --parallel 1 --ctx-size 1024 --cache-ram 0 --no-webui'.split(
    ' ',
  );
  const { url, stop } = await serve(process.env.EVENHAND_TEST_LLAMA_SERVER ?? 'llama-server', [
    '--model',
    file,
    ...settings,
  ]);
  return use({ provider: 'openai', baseUrl: `${url}/v1`, model, temperature: 0, limits: LIMITS }).finally(
    stop,
  );
}

/** Gives the configuration's entry for a model that fetch-vision-model.py fetched. It is served, unless `running` is its address. */
export async function serveFromHub(name: string, running?: string) {
  const model = resolve('.cache/models', name);
  const { url, stop } = running
    ? { url: running, stop: () => Promise.resolve() }
    : await servePython('transformers', ['serve', model, '--host', '127.0.0.1', ...ON_CPU]);
  return { entry: { provider: 'openai', baseUrl: `${url}/v1`, model, temperature: 0, limits: LIMITS }, stop };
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
