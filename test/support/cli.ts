import { spawn } from 'node:child_process';
import { resolve } from 'node:path';

const program = resolve('dist/bin/evenhand.js');

/** Starts the built command in `cwd`, where it keeps its data and looks for its configuration. */
export function startEvenhand(cwd: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [program, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const ended = new Promise<{ code: number | null; stdout: string; stderr: string; json: () => any }>(
    (done) => {
      child.on('close', (code) => done({ code, ...output, json: () => JSON.parse(output.stdout) }));
    },
  );
  return { child, output, ended };
}

export const evenhand = (cwd: string, args: string[], env?: Record<string, string>) =>
  startEvenhand(cwd, args, env).ended;
