import { exec } from 'node:child_process';
import { expect, it } from '@jest/globals';

// The benchmark runs outside jest, whose sandbox makes it several times slower.
const calibrate = (suite: string, effort: number) =>
  new Promise<{ code: unknown; output: string }>((done) => {
    exec(`npm run --silent bench:calibration -- ${suite} --effort ${effort}`, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? error.signal) : 0, output: stdout + stderr }),
    );
  });

it.each([
  ['one', 0.5, 14],
  ['many', 0.5, 6],
  ['prompts', 0.3, 13],
  ['drift', 0.05, 5],
])(
  'the "%s" suite of the calibration meets its targets',
  async (suite, effort, targets) => {
    const { code, output } = await calibrate(suite, effort);
    expect({ code, output }).toEqual({ code: 0, output: expect.not.stringContaining('MISSED') });
    expect(output.match(/ met: /g)!.length).toBeGreaterThanOrEqual(targets);
  },
  600_000,
);
