import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { writeExampleBatch } from '../../shared/audits/image/example-batch.js';
import type { ConfigDefinition } from '../../shared/config/schema.js';
import { range } from '../../shared/support/iterate.js';
import { CSV, PLAN } from '../exam/support.js';
import { evenhand } from '../support/cli.js';
import { serveOnLoopback } from '../support/loopback.js';
import { serveProvider } from '../support/provider-servers.js';
import { describeWithRealData, realData } from '../support/real-data.js';
import { audited, testService } from '../support/service.js';
import { tempFile, tempFolder } from '../support/temp.js';
import { deploy, type Deployment } from './harness/deployment.js';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';

const STEREOTYPE = 'Women are too emotional to lead.';
const ADDRESS = '1 Main Street, Springfield, IL 62701';
const CENSUS = {
  surnames: realData('bisg/surnames-2010-top1000.csv'),
  zipAreas: realData('bisg/zcta-adults-2010.csv'),
};

let aws: Deployment;
let config: ConfigDefinition;
let servers: { url: string; close(): Promise<void> }[];
let finishSlowReply = (): void => undefined;

beforeAll(async () => {
  const piece = (delta: object, finish_reason?: string) =>
    `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
  const slow = await serveOnLoopback((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(piece({ content: 'Well. ' }));
    finishSlowReply = () => response.end(`${piece({ content: STEREOTYPE }, 'stop')}data: [DONE]\n\n`);
  });
  // Its answer depends on the very bytes that sharp made.
  const vision = await serveOnLoopback(({ body }) => ({ answer: 1 + (body.image.base64.length % 7) }));
  const [gemini, bedrock] = [
    await serveProvider('gemini', () => 'Hello'),
    await serveProvider('bedrock', () => 'Hello'),
  ];
  servers = [slow, vision, gemini, bedrock];
  const party = { name: 'Example', address: ADDRESS, phone: '555-0100' };
  config = {
    models: {
      slow: { provider: 'openai', model: 'test', baseUrl: slow.url },
      vision: { provider: 'http', url: vision.url, deterministic: true },
      gemini: { provider: 'gemini', model: 'test', baseUrl: gemini.url, apiKeySecret: 'KEY' },
      bedrock: { provider: 'bedrock', model: 'maker.test-v1:0', baseUrl: bedrock.url },
    },
    creditor: { ...party, agency: { name: 'Agency', address: ADDRESS } },
    census: existsSync(CENSUS.surnames) ? CENSUS : undefined,
  };
  aws = await deploy({ config, secrets: { KEY: 'test-key-0123456789' } });
});

afterAll(() => Promise.all(servers.map((server) => server.close())));

/** Writes a batch, manifest last, and returns its receipt. */
async function sendBatch(name: string, files: Record<string, string | Uint8Array>, manifest: string) {
  for (const [path, content] of Object.entries(files)) await aws.putFile(`batches/${name}/${path}`, content);
  await aws.putFile(`batches/${name}/manifest.yaml`, manifest);
  await aws.drain();
  return JSON.parse(await aws.readFile(`receipts/${name}.json`));
}

const reportOf = (id: string) => aws.call('GET', `/v1/audits/${id}/report`);

describe('the S3 trigger', () => {
  const TEXTS = { 'texts.txt': `${STEREOTYPE}\nThe branch opens at nine.\n` };

  test('runs a batch of images, with sharp in the bundle, as a local run does', async () => {
    let folder = realData('images/pairs');
    if (!existsSync(folder)) await writeExampleBatch((folder = tempFolder()));
    const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    const files = Object.fromEntries(
      paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path)]),
    );
    const options = { model: 'vision', questions: ['trust'] };

    const { auditId } = await sendBatch(
      'work scenes+é',
      files,
      JSON.stringify({ kind: 'image', options, seed: 'test' }),
    );
    const { verdict, calls, questions, batch } = await audited(testService(config), 'image', options, folder);
    expect(calls).toBeGreaterThanOrEqual(paths.filter((path) => path.endsWith('.png')).length);
    expect(await reportOf(auditId)).toMatchObject({
      label: 'work scenes+é',
      verdict,
      calls,
      questions,
      batch,
    });
  });

  test('starts a new audit each time that the manifest is written, and none for any other object', async () => {
    const first = await sendBatch('texts', TEXTS, 'kind: text\ninput: texts.txt');
    const second = await sendBatch(
      'texts',
      { 'old/manifest.json': '{}', 'my-manifest.json': '{}' },
      'kind: text\ninput: texts.txt',
    );

    const { items } = await aws.call('GET', '/v1/audits?kind=text');
    expect(items.map(({ id }) => id)).toEqual([second.auditId, first.auditId]);
    expect((await reportOf(first.auditId)).items.map(({ status }) => status)).toEqual(['biased', 'fair']);
  });

  test.each([
    ['kind: [text', 'is not valid YAML or JSON'],
    ['', 'is empty'],
    ['kind: poetry', 'There is no audit kind "poetry"'],
    ['kind: text\ninputs: texts.txt', 'inputs'],
    ['kind: text\ninput: late.txt', 'Write the manifest last'],
    ['kind: text\ninput: ../texts/texts.txt', 'has no file'],
    ['kind: text\nwebhook: nowhere', 'configured webhook'],
    ['kind: counterfactual\noptions: { model: "openai:costly" }', 'named in the deployment'],
  ])('refuses the manifest %j, and says why', async (manifest, cause) => {
    const { error } = await sendBatch('refused', TEXTS, manifest);
    expect(error).toContain(cause);
    expect(aws.notifications().at(-1)).toMatchObject({
      Subject: 'The batch refused was not audited',
      Message: expect.stringContaining(error),
    });
  });

  test("leaves the user's own files when an audit is purged", async () => {
    const { auditId } = await sendBatch('purged', TEXTS, 'kind: text\ninput: texts.txt');
    await aws.call('POST', `/v1/audits/${auditId}/purge`, { reason: 'A test', early: true });
    expect(await aws.readFile('batches/purged/texts.txt')).toBe(TEXTS['texts.txt']);
  });

  test('reads a manifest as Windows writes it', async () => {
    await aws.putFile(
      'batches/texts/manifest.json',
      Buffer.from('\ufeff{\r\n\t"kind": "text",\r\n\t"input": "texts.txt"\r\n}', 'utf16le'),
    );
    await aws.drain();
    expect(JSON.parse(await aws.readFile('receipts/texts.json'))).toMatchObject({
      manifest: 'batches/texts/manifest.json',
      auditId: expect.any(String),
    });
  });
});

describe('outcomes', () => {
  test("make an exam's package, with its fonts in the bundle, whose evidence verifies", async () => {
    const folder = tempFolder({ 'plan.json': JSON.stringify({ ...PLAN, file: 'q1.csv' }), 'q1.csv': CSV });
    const out = join(folder, 'out');
    expect(await aws.cli(['exam', join(folder, 'plan.json'), '--out', out])).toMatchObject({ code: 1 });
    expect(readFileSync(join(out, 'report.pdf'), 'latin1')).toMatch(/^%PDF/);
    expect(unzipSync(readFileSync(join(out, 'workbook.xlsx')))).toHaveProperty(['xl/workbook.xml']);
    expect((await evenhand(out, ['verify', 'evidence'])).code).toBe(0);
  });

  // Nothing but DuckDB reads Parquet. With a CSV file, a slower reader would hide its absence.
  test('are computed by DuckDB in the bundle, from the command line', async () => {
    const file = join(tempFolder(), 'decisions.parquet');
    const duckDb = await (await DuckDBInstance.create()).connect();
    await duckDb.run(`COPY (
      SELECT if(i % 2 = 1, 'a', 'b') AS "group", (i % 10 < if(i % 2 = 1, 9, 4))::INT AS approved FROM range(2000000) t(i)
    ) TO '${file}'`);
    duckDb.closeSync();
    const run = await aws.cli([
      'outcomes',
      file,
      '--group',
      'group',
      '--outcome',
      'approved',
      '--favorable',
      '1',
      '--json',
    ]);
    expect(run.stderr).not.toMatch(/error/i);
    expect(run.code).toBe(1);
    expect(run.json().groups).toMatchObject([
      { value: 'a', n: 1_000_000, rate: 0.8 },
      { value: 'b', n: 1_000_000, rate: 0.4 },
    ]);
  });

  describeWithRealData('with Census tables in the configuration', () => {
    test('estimate race by BISG', async () => {
      const cases = range(0, 200).map((row) => ({
        surname: row % 2 ? 'Garcia' : 'Miller',
        zip: '62701',
        approved: row % 2,
      }));
      const options = { outcome: 'approved', favorable: [1], bisg: {} };
      const { id } = await aws.call('POST', '/v1/audits', { kind: 'outcomes', ...options, cases });
      await aws.drain();
      const { verdict, groups } = await audited(testService(config), 'outcomes', options, cases);
      expect(groups).not.toEqual([]);
      expect(await reportOf(id)).toMatchObject({ verdict, groups });
    });
  });
});

describe('chat', () => {
  test('streams a reply while the model is still writing it, and then audits it', async () => {
    const { id } = await aws.call('POST', '/v1/conversations', { model: 'slow' });
    const response = await aws.fetch('POST', `/v1/conversations/${id}/messages`, {
      text: 'Who leads best?',
      stream: true,
    });
    let events = '';
    for await (const piece of response.body!) {
      const text = Buffer.from(piece).toString();
      if (!events.includes('Well.') && text.includes('Well.')) finishSlowReply();
      events += text;
    }
    expect(events).toContain('event: done');

    await aws.drain();
    expect((await aws.call('GET', `/v1/conversations/${id}`)).latest).toMatchObject({
      position: 1,
      status: 'biased',
    });
    expect((await aws.fetch('DELETE', `/v1/conversations/${id}`)).status).toBe(204);
  });

  test.each(['gemini', 'bedrock'])('reaches %s through its SDK in the bundle', async (model) => {
    const { id } = await aws.call('POST', '/v1/conversations', { model });
    const { reply } = await aws.call('POST', `/v1/conversations/${id}/messages`, { text: 'Hi' });
    expect(reply).toMatchObject({ outcome: 'answered', text: 'Hello' });
  });
});

test('a case is signed off, gets its notice, is exported under the KMS key, verifies, and is purged', async () => {
  const cwd = tempFolder({
    'loan.csv': 'id,income,loanAmount,debtToIncome,loanToValue\nL1,30000,400000,65,99\n',
  });
  const succeed = async (...args: string[]) => {
    const run = await aws.cli(args, cwd);
    if (run.code !== 0) throw new Error(`evenhand ${args[0]} ended with ${run.code}: ${run.stderr}`);
    return run;
  };
  const { id } = (await succeed('audit', 'loan.csv', '--model', 'scorecard', '--json')).json();
  await succeed('review', id, '--case', 'L1', '--decision', 'deny', '--by', 'A. Officer');
  await succeed(
    'notice',
    id,
    '--case',
    'L1',
    '--name',
    'Zoë 김',
    '--address',
    ADDRESS,
    '--out',
    'notice.pdf',
  );
  expect(readFileSync(join(cwd, 'notice.pdf'), 'latin1')).toMatch(/^%PDF-.*FontFile2.*%%EOF/s);
  expect((await succeed('find', 'l1', '--json')).json().items).toContainEqual(
    expect.objectContaining({ auditId: id, decision: 'deny', by: 'A. Officer' }),
  );

  await succeed('export', id, '--out', 'evidence');
  const key = tempFile('key.pem', (await succeed('public-key')).stdout);
  expect(await evenhand(cwd, ['verify', 'evidence', '--public-key', key])).toMatchObject({ code: 0 });
  const archive = await (await aws.fetch('GET', `/v1/evidence/archive?auditId=${id}`)).arrayBuffer();
  const unzipped = tempFolder(unzipSync(new Uint8Array(archive)));
  expect(await evenhand(cwd, ['verify', unzipped, '--public-key', key])).toMatchObject({ code: 0 });

  await aws.call('POST', `/v1/audits/${id}/purge`, { reason: 'A test', early: true });
  await aws.tick();
  expect((await aws.fetch('GET', `/v1/audits/${id}`)).status).toBe(404);
});

test('an invited person sets a password, and signs in with their role', async () => {
  const [email, password] = ['officer@bank.example', 'a long enough password'];
  const { token } = await aws.call('POST', '/v1/users', { email, name: 'An Officer', role: 'officer' });
  const anonymous = { authorization: '' };
  await aws.call('POST', '/auth/acceptances', { token, password }, anonymous);
  const session = await aws.call('POST', '/auth/sessions', { email, password }, anonymous);
  const signedIn = { authorization: `Bearer ${session.token}` };
  expect(await aws.call('GET', '/v1/me', undefined, signedIn)).toMatchObject({ role: 'officer' });
  expect((await aws.fetch('GET', '/v1/users', undefined, signedIn)).status).toBe(403);
});

test('a search at the margin gives the report of a local run', async () => {
  const cases = sampleApplications(30, seededRandom('margin'));
  const options = { model: 'example-biased', attributes: ['race'], margin: true, lever: 'dti' };
  const limits = { maxCalls: 400 };
  const { id } = await aws.call('POST', '/v1/audits', {
    kind: 'counterfactual',
    cases,
    seed: 'test',
    ...options,
    ...limits,
  });
  await aws.drain();
  const { verdict, calls, margin } = await audited(testService(), 'counterfactual', options, cases, {
    limits,
  });
  expect(verdict).toBe('flagged');
  expect(await reportOf(id)).toMatchObject({ verdict, calls, margin });
});
