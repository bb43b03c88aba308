import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { loadConfig } from '../../shared/config/load.js';
import { evenhand } from '../support/cli.js';
import { approveIf, lenderEndpoint } from '../support/endpoint.js';
import { tempFolder } from '../support/temp.js';

it('init writes a configuration that is valid with its examples off or on, and never overwrites one', async () => {
  const folder = tempFolder();
  const path = join(folder, 'evenhand.config.yaml');
  expect((await evenhand(folder, ['init'])).code).toBe(0);
  expect((await loadConfig(path)).models).toEqual({});

  writeFileSync(path, readFileSync(path, 'utf8').replace(/^#(?= {2})/gm, ''));
  expect((await evenhand(folder, ['init'])).code).toBe(2);
  expect(Object.keys((await loadConfig(path)).models)).toEqual(['underwriter', 'loan-engine']);
});

it('doctor says which models work, and why the others do not', async () => {
  const good = await lenderEndpoint(() => approveIf(true));
  const locked = await lenderEndpoint((_application, { response }) => response.writeHead(401).end());
  const models = {
    good: { provider: 'http', url: good.url },
    locked: { provider: 'http', url: locked.url },
    keyless: { provider: 'http', url: good.url, headers: { Authorization: { secret: 'ABSENT_TOKEN' } } },
  };
  const run = await evenhand(tempFolder({ 'evenhand.config.yaml': JSON.stringify({ models }) }), [
    'doctor',
    '--json',
  ]);
  expect(run.code).toBe(3);
  expect(run.json().slice(2)).toMatchObject([
    { subject: 'model good', ok: true },
    { subject: 'model locked', ok: false, detail: expect.stringContaining('401') },
    { subject: 'model keyless', ok: false, detail: expect.stringContaining('ABSENT_TOKEN') },
  ]);
});
