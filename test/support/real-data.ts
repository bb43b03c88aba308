import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from '@jest/globals';

const folder = resolve(process.env.EVENHAND_TEST_DATA ?? '../shared/data');

export const realData = (path: string) => resolve(folder, path);

/** A suite over public data that the repository does not carry. Without it, the suite is skipped aloud. */
export function describeWithRealData(name: string, suite: () => void) {
  if (existsSync(folder)) {
    describe(name, suite);
    return;
  }
  process.stderr.write(`Skipped "${name}": set EVENHAND_TEST_DATA to the folder of real test data.\n`);
  describe.skip(name, suite);
}
