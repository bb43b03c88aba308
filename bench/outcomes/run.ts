import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { analysisSchema, type OutcomesAnalysis } from '../../shared/audits/outcomes/analysis.js';

const VENV = '.cache/outcomes-peers';
const PYTHON = join(VENV, 'bin/python');

const REPORT_USAGE = `process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;
const usageSchema = z.object({ userCPUTime: z.number(), systemCPUTime: z.number(), maxRSS: z.number() });

export const costSchema = z.object({ seconds: z.number(), cpuSeconds: z.number(), megabytes: z.number() });
export type Cost = z.infer<typeof costSchema>;

export function installPeers(): void {
  if (!existsSync(PYTHON)) execFileSync('python3', ['-m', 'venv', VENV], { stdio: 'inherit' });
  execFileSync(PYTHON, ['-m', 'pip', 'install', '-qq', '-r', 'bench/outcomes/requirements.txt'], {
    stdio: 'inherit',
  });
}

export function runPeers<T>(task: 'figures' | 'review' | 'timing', path: string, schema: z.ZodType<T>): T {
  return schema.parse(
    JSON.parse(
      execFileSync(PYTHON, ['-B', 'bench/outcomes/peers.py', task, path], { stdio: 'pipe' }).toString(),
    ),
  );
}

/** The built command, timed from the start of its process to its end. */
export function runOutcomes(home: string, args: readonly string[]): Cost & { report: OutcomesAnalysis } {
  const started = performance.now();
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [
      '--import',
      `data:text/javascript,${REPORT_USAGE}`,
      'dist/bin/evenhand.js',
      'outcomes',
      ...args,
      '--json',
    ],
    { encoding: 'utf8', maxBuffer: Infinity, env: { ...process.env, EVENHAND_HOME: home } },
  );
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0 && status !== 1) throw new Error(`evenhand outcomes failed: ${stderr}`);
  const usage = usageSchema.parse(JSON.parse(stderr.trim().split('\n').at(-1) ?? ''));
  return {
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: (usage.maxRSS * 1024) / 1e6,
    report: analysisSchema.parse(JSON.parse(stdout)),
  };
}
