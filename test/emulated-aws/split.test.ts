import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import { REVIEWED } from '../../bench/outcomes/market.js';
import { analysisOf, asParquet, marketCsv, REVIEW, sameFigures } from '../outcomes/split-market.js';
import { evenhand } from '../support/cli.js';
import { testService, reportOf } from '../support/service.js';
import { tempFile, tempFolder } from '../support/temp.js';
import { deploy, type Deployment } from './harness/deployment.js';

const CSV = marketCsv(600);

let aws: Deployment;
beforeAll(async () => void (aws = await deploy({ settings: { pieceMegabytes: 0.3 } })));

async function onOneMachine(name: string, content: string | Buffer, options: object) {
  const service = testService();
  const input = { type: 'path', path: tempFile(name, content), name } as const;
  const { id } = await service.engine.submit({ kind: 'outcomes', options, input, owner: 'test' });
  await service.finish(id);
  return analysisOf(await reportOf(service, id));
}

async function upload(name: string, content: string | Buffer) {
  const { id, url } = await aws.call('POST', '/v1/uploads', { name, bytes: Buffer.byteLength(content) });
  await fetch(url, { method: 'PUT', body: content });
  return id;
}

const isPieceWrite = ({ action, resource }) => action === 's3:PutObject' && resource.includes('.piece-');
const piecesWritten = () =>
  new Set(
    aws.gate.calls
      .splice(0)
      .filter(isPieceWrite)
      .map(({ resource }) => resource),
  );

async function scratch() {
  const { Contents = [] } = await aws.aws.s3.listObjectsV2({
    Bucket: aws.template.output('FilesBucket'),
    Prefix: 'scratch/',
  });
  return Contents;
}

test('a CSV file with line breaks at its seams gives the report of one machine, though a worker dies and messages repeat', async () => {
  const { id } = await aws.call('POST', '/v1/audits', {
    kind: 'outcomes',
    ...REVIEW,
    upload: await upload('a.csv', CSV),
  });
  let killed = 0;
  aws.gate.breaks = (call) => {
    if (killed === 0 && isPieceWrite(call) && call.resource.includes('.piece-2'))
      killed = aws.function('worker').killBusy();
    return false;
  };
  await aws.drain({ copies: 2 });

  const whole = await onOneMachine('a.csv', CSV, REVIEW);
  expect(new Set(whole.findings.map(({ measure }) => measure))).toEqual(
    new Set(['redlining', 'approval', 'price', 'adjusted-approval', 'adjusted-price']),
  );
  expect(analysisOf(await aws.call('GET', `/v1/audits/${id}/report`))).toEqual(sameFigures(whole));
  expect(killed).toBeGreaterThan(0);
  expect([...piecesWritten()].filter((key) => !key.includes('skip-0'))).not.toEqual([]);
  expect(await scratch()).toEqual([]);
});

test('so does a Parquet file that starts from a manifest', async () => {
  const parquet = await asParquet(CSV);
  await aws.putFile('batches/year/a.parquet', parquet);
  await aws.putFile(
    'batches/year/manifest.json',
    JSON.stringify({ kind: 'outcomes', input: 'a.parquet', options: REVIEW }),
  );
  await aws.drain();
  const { auditId } = JSON.parse(await aws.readFile('receipts/year.json'));
  expect(analysisOf(await aws.call('GET', `/v1/audits/${auditId}/report`))).toEqual(
    sameFigures(await onOneMachine('a.parquet', parquet, REVIEW)),
  );
  expect(piecesWritten().size).toBeGreaterThan(2);
});

test('an exam of a split file, from the command line, has evidence that verifies', async () => {
  const analyses = [{ name: 'Steering', lender: REVIEWED, steering: { column: 'loan_type', costlier: [2] } }];
  const folder = tempFolder({
    'a.csv': CSV,
    'plan.json': JSON.stringify({ title: 'Review', file: 'a.csv', analyses }),
  });
  expect(await aws.cli(['exam', 'plan.json', '--out', 'out'], folder)).toMatchObject({ code: 1 });
  expect(piecesWritten().size).toBeGreaterThan(2);
  expect((await evenhand(folder, ['verify', 'out/evidence'])).code).toBe(0);
});

test('a piece that no worker can finish fails the audit', async () => {
  const content = `race,decision\n${'White,approve\nBlack,approve\nWhite,deny\nBlack,deny\n'.repeat(8000)}`;
  const { id } = await aws.call('POST', '/v1/audits', {
    kind: 'outcomes',
    upload: await upload('a.csv', content),
  });
  aws.gate.breaks = (call) => isPieceWrite(call) && call.resource.includes('.piece-1');
  await aws.drain();
  aws.gate.breaks = () => false;
  expect(await aws.call('GET', `/v1/audits/${id}/report`)).toMatchObject({
    verdict: 'failed',
    headline: expect.stringContaining('piece 2 of 2 failed'),
  });
  expect(await scratch()).toEqual([]);
});

test("the console is shown a large file's start, or why it cannot be split", async () => {
  const columnsOf = async (content: string | Buffer) =>
    `/v1/uploads/${await upload('a', content)}/columns?kind=outcomes`;
  expect((await aws.call('GET', await columnsOf(CSV))).outcomes).toMatchObject({
    isStartOnly: true,
    outcome: { column: 'action_taken' },
  });
  await expect(aws.call('GET', await columnsOf(gzipSync(CSV, { level: 0 })))).rejects.toThrow(
    'compressed with gzip',
  );
});
