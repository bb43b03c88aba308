import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { range } from '../../shared/support/iterate.js';
import { timed, type Run } from '../support/processes.js';

const FOLDER = resolve('.cache/promptfoo');
const NODE_PACKAGE = `node-linux-${process.arch}`;
const PROGRAM = join(FOLDER, 'node_modules/.bin/promptfoo');

/** promptfoo needs Node 22, and is no dependency of the project, so both are installed apart. */
export function installPromptfoo(): void {
  if (existsSync(PROGRAM)) return;
  const flags = ['--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', ...flags, 'promptfoo@0.126', `${NODE_PACKAGE}@22`], { stdio: 'inherit' });
}

const requestSchema = z.object({ messages: z.array(z.object({ role: z.string(), content: z.string() })) });

/** Sends Evenhand's own messages, with no cache and no assertion. Like Evenhand, it stores each result. */
export function runPromptfoo(job: {
  folder: string;
  baseUrl: string;
  body: string;
  calls: number;
  concurrency: number;
}): Promise<Run> {
  const { folder, baseUrl, body, calls, concurrency } = job;
  const { messages } = requestSchema.parse(JSON.parse(body));
  writeFileSync(
    join(folder, 'prompt.json'),
    JSON.stringify([...messages, { role: 'user', content: '{{number}}' }]),
  );
  const config = {
    prompts: ['file://prompt.json'],
    providers: [{ id: 'openai:chat:bench', config: { apiBaseUrl: baseUrl, apiKey: 'none' } }],
    tests: range(0, calls).map((number) => ({ vars: { number } })),
  };
  writeFileSync(join(folder, 'promptfoo.json'), JSON.stringify(config));
  const env = {
    HOME: folder,
    PROMPTFOO_CONFIG_DIR: join(folder, 'promptfoo'),
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
    PROMPTFOO_DISABLE_SHARING: '1',
    PROMPTFOO_DISABLE_ADAPTIVE_SCHEDULER: '1',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  const flags = [
    '-c',
    'promptfoo.json',
    '-j',
    String(concurrency),
    '--no-cache',
    '--no-table',
    '--no-progress-bar',
  ];
  return timed(join(FOLDER, 'node_modules', NODE_PACKAGE, 'bin/node'), [PROGRAM, 'eval', ...flags], {
    cwd: folder,
    env,
  });
}
