import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { evenhand } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

const AUDIT = ['audit', resolve('examples/domains/lending.csv'), '--model', 'example-biased', '--seed', '1'];

// A limit on file size fails a write partway, as a full disk does, and needs no privilege.
(process.platform === 'win32' ? test.skip : test)(
  'an audit that runs out of room says so, and resumes to the same result',
  async () => {
    const cwd = tempFolder({});
    const limited = ['-c', 'ulimit -f 1000 && exec "$@"', 'sh', process.execPath];
    const stopped = spawnSync('sh', [...limited, resolve('dist/bin/evenhand.js'), ...AUDIT], {
      cwd,
      encoding: 'utf8',
    });
    expect(stopped).toMatchObject({ status: 3, stdout: '' });
    expect(stopped.stderr).toMatch(/Cannot use the store .*evenhand\.db.*\n.*evenhand resume/);

    const id = /Audit (\w+) has started/.exec(stopped.stderr)![1]!;
    const resumed = (await evenhand(cwd, ['resume', id, '--json'])).json();
    const unbroken = (await evenhand(cwd, [...AUDIT, '--json'])).json();
    expect(resumed).toMatchObject({ verdict: 'flagged', calls: unbroken.calls, cases: unbroken.cases });

    await evenhand(cwd, ['export', id, '--out', 'exam']);
    expect((await evenhand(cwd, ['verify', 'exam', '--json'])).json().verdict).toBe('intact');
  },
);
