import { execFileSync } from 'node:child_process';

/** Command-line tests run the built program, so it must match the source. */
export default function buildProgram() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', '--program-only'], {
    stdio: 'inherit',
  });
}
