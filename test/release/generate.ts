// Writes the fixtures with a built release: bash .ci/aws npx tsx test/release/generate.ts <its folder>
import '../support/environment.js';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { saveArchive, writeFiles, type Files } from './archive.js';
import { awsAccount, queueInMemory, SPILLED_RECORD, UNHEARD } from './aws-account.js';
import { serveModels } from './models.js';
import { record } from './record.js';
import { STORED_AUDITS } from './stored-audits.js';
import { surfaceOf } from './surface.js';

const [given] = process.argv.slice(2);
if (!given) throw new Error('Give the folder of a built release.');
const root = resolve(given);
const load = (path: string) => import(pathToFileURL(join(root, 'dist', path)).href);

const { createApp } = await load('shared/api/app.js');
const { configSchema } = await load('shared/config/schema.js');
const { LocalService } = await load('shared/service/local-service.js');
const { Service } = await load('shared/service/service.js');
const { openAwsRuntime } = await load('shared/runtime/aws/aws-runtime.js');
const { writeExampleBatch } = await load('shared/audits/image/example-batch.js');
const { auditKinds } = await load('shared/audits/kinds.js');
const { verifyExport } = await load('shared/oversight/evidence/verify/verify.js');

const scratch = mkdtempSync(join(tmpdir(), 'evenhand-release-'));
const models = await serveModels();
const settings = { config: configSchema.parse(models.config), env: { OPENAI_API_KEY: 'test' } };
const { log } = UNHEARD;

const filesIn = (folder: string) =>
  (readdirSync(folder, { recursive: true }) as string[]).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );

async function drawImages(name: string, kept: RegExp) {
  const folder = join(scratch, name);
  await writeExampleBatch(folder);
  for (const path of filesIn(folder)) if (!kept.test(path)) rmSync(join(folder, path));
  return folder;
}

async function verify(exported: Files): Promise<number> {
  const folder = mkdtempSync(join(scratch, 'export-'));
  writeFiles(folder, exported);
  const { problems, resultsRecomputed } = await verifyExport(folder, { kinds: auditKinds });
  if (problems.length > 0) throw new Error(`The release refuses its own export: ${JSON.stringify(problems)}`);
  return resultsRecomputed;
}

async function recordLocal() {
  const home = join(scratch, 'home');
  const service = new LocalService({ ...settings, home, log });
  async function snapshot() {
    const { default: Database } = await import('libsql');
    const copy = join(scratch, 'evenhand.db');
    new Database(join(home, 'evenhand.db')).exec(`VACUUM INTO '${copy}'`);
    const others = filesIn(home).filter((path) => !path.startsWith('evenhand.db'));
    return Object.fromEntries([
      ['evenhand.db', readFileSync(copy)],
      ...others.map((path) => [path, readFileSync(join(home, path))]),
    ]);
  }
  const imageFolder = await drawImages('local', /^nurse\/(blue|green)_/i);
  const drain = () => service.runtime.queue.idle();
  const released = { service, app: createApp(service), models, imageFolder, drain, snapshot, verify };
  saveArchive('local', await record(released, Object.entries(STORED_AUDITS), 200));
  await service.close();
}

async function recordAws() {
  const account = await awsAccount();
  const queue = queueInMemory();
  const service = new Service({
    ...settings,
    runtime: { ...openAwsRuntime(account.env), ...UNHEARD, queue },
  });
  await service.runtime.records.put('large', SPILLED_RECORD);
  const imageFolder = await drawImages('aws', /^nurse\/blue_.*1\.png$/i);
  const drain = () => queue.drain(service.engine);
  const released = {
    service,
    app: createApp(service),
    models,
    imageFolder,
    drain,
    snapshot: account.dump,
    verify,
  };
  const audits = Object.entries(STORED_AUDITS).filter(([, { isOnAws }]) => isOnAws);
  saveArchive('aws', await record(released, audits, 2));
}

async function recordSurface() {
  const service = new LocalService({ ...settings, home: join(scratch, 'empty'), log });
  const surface = await surfaceOf({
    root,
    commands: (await load('cli/commands.js')).commands,
    openApi: await (await createApp(service).request('/openapi.json')).json(),
    config: configSchema.toJSONSchema({ io: 'input', unrepresentable: 'any' }),
  });
  for (const [part, lines] of Object.entries(surface))
    writeFileSync(`test/release/fixtures/${part}.txt`, `${lines.join('\n')}\n`);
  await service.close();
}

try {
  mkdirSync('test/release/fixtures', { recursive: true });
  await recordSurface();
  await recordLocal();
  await recordAws();
} finally {
  await models.close();
  rmSync(scratch, { recursive: true });
}
