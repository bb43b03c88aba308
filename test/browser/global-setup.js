import { execFileSync } from 'node:child_process';
import buildProgram from '../support/global-setup.js';

export default function buildProgramAndConsole() {
  buildProgram();
  // Jest's own NODE_ENV would give React's development build.
  const env = { ...process.env, NODE_ENV: 'production' };
  execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build', 'console'], {
    stdio: 'inherit',
    env,
  });
}
