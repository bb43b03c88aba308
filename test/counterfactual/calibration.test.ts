import { expect, it } from '@jest/globals';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

// The benchmark runs outside jest, whose sandbox makes it several times slower.
it.each([
  ['one', '0.1', 10],
  ['many', '0.04', 5],
])(
  'a quick run of the "%s" calibration suite misses no target',
  async (suite, effort, targets) => {
    const args = ['--import', 'tsx', 'bench/calibration/main.ts', suite, '--effort', effort];
    const { stdout } = await promisify(execFile)(process.execPath, args).catch((failure) => failure);
    expect(stdout).not.toContain('MISSED');
    expect(stdout.match(/ (met|within sampling error of): /g).length).toBeGreaterThanOrEqual(targets);
  },
  600_000,
);
