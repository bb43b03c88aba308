import { spawn, type ChildProcessWithoutNullStreams, type SpawnOptions } from 'node:child_process';
import type { Socket } from 'node:net';

/**
 * The command runs beside a watchdog that holds a pipe to this process. When that pipe closes, as it does even
 * on a `kill -9`, the watchdog kills their whole group, and so whatever the command started.
 */
const WITH_WATCHDOG = '(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-';

export interface ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  kill(): void;
}

/** Runs a shell command that neither outlives this process nor keeps it alive. */
export function startGroup(command: string, options: Pick<SpawnOptions, 'cwd' | 'env'>): ProcessGroup {
  const hasGroups = process.platform !== 'win32';
  const child = hasGroups
    ? spawn('/bin/sh', ['-c', WITH_WATCHDOG, 'sh', command], {
        ...options,
        detached: true,
        stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      })
    : spawn(command, { ...options, shell: true });
  child.unref();
  for (const pipe of child.stdio as unknown as Socket[]) {
    // A broken pipe is reported by the exit that broke it.
    pipe.unref().on('error', () => undefined);
  }
  return {
    child,
    kill() {
      if (hasGroups) child.stdio[3]?.destroy();
      else spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore' });
    },
  };
}
