import { execFileSync } from 'node:child_process';
import buildProgram from '../../support/global-setup.js';

export default function buildAll() {
  if (!/^http:\/\/127\.0\.0\.1:\d+$/.test(process.env.EVENHAND_TEST_MOTO_URL ?? '')) {
    throw new Error(
      'Run ".ci/aws", or start moto and set EVENHAND_TEST_MOTO_URL to http://127.0.0.1:<port>.',
    );
  }
  buildProgram();
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/bundle-lambdas.ts'], { stdio: 'inherit' });
}
