import { execFileSync } from 'node:child_process';

const STEPS = {
  program: ['--import', 'tsx', 'scripts/build.ts'],
  lambdas: ['--import', 'tsx', 'scripts/bundle-lambdas.ts'],
  console: ['node_modules/vite/bin/vite.js', 'build', 'console'],
};

/** Tests run what is built, so it must match the source. `EVENHAND_TEST_BUILT` says that it already does. */
export function build(...parts) {
  if (process.env.EVENHAND_TEST_BUILT) return;
  // Jest's own NODE_ENV would give React's development build.
  const env = { ...process.env, NODE_ENV: 'production' };
  for (const part of parts) execFileSync(process.execPath, STEPS[part], { stdio: 'inherit', env });
}
