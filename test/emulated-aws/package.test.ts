import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { build } from '../support/build.js';
import { tempFolder } from '../support/temp.js';

const APP = `
  import { App } from 'aws-cdk-lib';
  import { EvenhandStack, loadConfig } from 'evenhand/cdk';
  const app = new App({ outdir: 'cdk.out' });
  new EvenhandStack(app, 'Audits', { evenhand: { config: await loadConfig() } });
  app.synth();`;

const CONFIG = 'models: { ours: { provider: http, url: "https://model.example.com" } }';

beforeAll(() => build('console'));

test('the construct synthesizes from the published files, with no development dependency', async () => {
  const cwd = tempFolder({ 'app.mjs': APP, 'evenhand.config.yaml': CONFIG });
  const { files, dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const name of ['package.json', ...files].filter((each) => existsSync(each))) {
    cpSync(name, join(cwd, 'node_modules/evenhand', name), { recursive: true });
  }
  for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
    mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(cwd, 'node_modules', name), 'junction');
  }
  await promisify(execFile)(process.execPath, ['app.mjs'], { cwd });

  const assets = readdirSync(join(cwd, 'cdk.out')).map((name) => join(cwd, 'cdk.out', name));
  const asset = assets.find((folder) => existsSync(join(folder, 'worker.js')))!;
  expect(assets.filter((folder) => existsSync(join(folder, 'index.html')))).toHaveLength(1);
  expect(JSON.parse(readFileSync(join(asset, 'evenhand.config.json'), 'utf8')).models).toHaveProperty('ours');
  expect(readdirSync(join(asset, 'node_modules/@img'))).toContain('sharp-libvips-linux-x64');
  expect(readdirSync(join(asset, 'node_modules/@duckdb'))).toContain('node-bindings-linux-x64');
  expect(readdirSync(join(asset, 'node_modules'))).not.toContain('libsql');
});
