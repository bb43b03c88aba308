import { once } from 'node:events';
import { toTerminalText } from '../shared/reports/parts/terminal.js';

export const usesColor = (stream: NodeJS.WriteStream): boolean => stream.isTTY && stream.hasColors();

/** Lines for a person, on standard output. */
export function print(...lines: string[]): void {
  process.stdout.write(toTerminalText(lines, usesColor(process.stdout)));
}

/** Progress and warnings, on standard error. */
export function tell(...lines: string[]): void {
  process.stderr.write(toTerminalText(lines, usesColor(process.stderr)));
}

/** Under `--json` prints the value, and otherwise the lines that describe it. */
export function printResult({ json }: { json?: boolean }, value: unknown, describe: () => string[]): void {
  if (json) process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
  else print(...describe());
}

export async function printStream(chunks: AsyncIterable<string>): Promise<void> {
  for await (const chunk of chunks) {
    if (!process.stdout.writable) return;
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain').catch(() => undefined);
  }
}
