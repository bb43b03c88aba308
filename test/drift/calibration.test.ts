import { expect, it } from '@jest/globals';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

it('a quick run of the drift calibration meets its targets', async () => {
  const args = ['--import', 'tsx', 'bench/calibration/main.ts', 'drift', '--effort', '0.05'];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(stdout.match(/ met: /g)).toHaveLength(5);
});
