import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { evenhand } from '../support/cli.js';
import { lenderEndpoint } from '../support/endpoint.js';
import { tempFolder } from '../support/temp.js';
import { underwriter } from './support.js';
import { DENY_ALL, HEALTHY_PROMPT, PANEL, SECRETS, WEAK_PROMPT } from './underwriter.js';

const CASES = [Object.keys(PANEL[0]), ...PANEL.map(Object.values)].map((row) => row.join(',')).join('\n');

it('monitors an endpoint, and exits with 1 once it denies everyone', async () => {
  const limit = { debt: 43 };
  const { url } = await lenderEndpoint(({ debtToIncome }) => ({
    decision: debtToIncome <= limit.debt ? 'approve' : 'deny',
  }));
  const folder = tempFolder({ 'cases.csv': CASES });
  const monitor = (...args: string[]) => evenhand(folder, ['monitor', ...args]);
  const add = ['add', 'loans', '--model', url, '--cases', 'cases.csv', '--attributes', 'sex'];

  expect(await monitor(...add, '--every', 'daily')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('such as 30m'),
  });
  expect(await monitor(...add, '--every', '1d')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('40 cases from cases.csv'),
  });
  writeFileSync(join(folder, 'cases.csv'), 'the panel is frozen');
  const baseline = await monitor('run', 'loans', '--json');
  expect([baseline.code, baseline.json().baseline.values]).toEqual([0, 200]);

  limit.debt = 0;
  expect(await monitor('run', 'loans')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Unfavorable answers rose'),
  });
  expect((await evenhand(folder, ['tasks', '--json'])).json()).toMatchObject([
    { subject: 'loans', status: 'open' },
  ]);
});

it('compares two prompts, and fails a candidate that denies everyone', async () => {
  const model = await underwriter();
  const folder = tempFolder({
    'evenhand.config.yaml': JSON.stringify(model.config(WEAK_PROMPT)),
    'cases.csv': CASES,
    'fixed.txt': HEALTHY_PROMPT,
    'deny.txt': DENY_ALL,
  });
  const compare = (file: string, prompt: string, ...flags: string[]) =>
    evenhand(
      folder,
      [
        'compare',
        file,
        '--model',
        'underwriter',
        '--candidate-prompt',
        prompt,
        '--domain',
        'small',
        '--attributes',
        'race',
        '--json',
        ...flags,
      ],
      SECRETS,
    );

  const [fixed, denying] = [await compare('cases.csv', 'fixed.txt'), await compare('cases.csv', 'deny.txt')];
  expect([fixed.code, fixed.json().result.outcome]).toEqual([0, 'better']);
  expect(fixed.json().result.gaps[0]).toMatchObject({ current: -15 / 40, candidate: 0, movement: 'better' });
  expect([denying.code, denying.json().result.outcome]).toEqual([1, 'not-useful']);
  expect(await compare('fixed.txt', 'fixed.txt')).toMatchObject({ code: 2, stdout: '' });

  const forecast = await compare('cases.csv', 'fixed.txt', '--dry-run', '--repeats', '3');
  expect(forecast.json()).toMatchObject({ dryRun: true, items: 120 });
  const before = model.requests.length;
  const short = await compare(
    'cases.csv',
    'fixed.txt',
    '--max-calls',
    '60',
    '--seed',
    'mine',
    '--repeats',
    '2',
  );
  expect([short.code, short.json().seed, model.requests.length - before]).toEqual([3, 'mine', 60]);
  expect(short.json().result.blindSpots).toContainEqual({
    text: expect.stringContaining('budget'),
    blocking: true,
  });
});

it('plays the example with no key, up to a fix that a person approves', async () => {
  const folder = tempFolder();
  const { stdout } = await evenhand(folder, ['monitor', 'example']);
  expect(stdout).toContain('(an example): drifting');
  // Its first prompt has no bias, and a flag by chance would be the first thing that a newcomer sees.
  expect(stdout).not.toMatch(/standing gap/i);
  const [{ id, status, example }] = (await evenhand(folder, ['prompt', 'proposals', '--json'])).json();
  expect([status, example]).toEqual(['ready', true]);
  expect((await evenhand(folder, ['prompt', 'approve', id, '--by', 'Pat'])).code).toBe(0);
  expect((await evenhand(folder, ['monitor', 'run', 'example-underwriter'])).code).toBe(0);
});
