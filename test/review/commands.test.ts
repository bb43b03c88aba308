import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { unzipSync } from 'fflate';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { CREDITOR, movableClock, twoCases, verify } from './support.js';

it('takes a case from the queue to a notice, an export and a purge', async () => {
  const cwd = tempFolder({ 'evenhand.config.yaml': JSON.stringify({ creditor: CREDITOR }) });
  const id = await twoCases(testService({}, { home: join(cwd, '.evenhand') }));
  const run = (...args: string[]) => evenhand(cwd, args);
  const notice = () => run('notice', id, '--case', 'b', '--out', 'b.pdf');

  expect((await run('review', id, '--case', 'a')).stdout).toContain('Recommended action: escalate.');
  expect(await notice()).toMatchObject({ code: 2, stderr: expect.stringContaining('not been signed off') });
  expect((await run('review', id, '--case', 'b', '--decision', 'deny', '--by', 'Ann')).code).toBe(0);
  expect((await notice()).code).toBe(0);
  expect(readFileSync(join(cwd, 'b.pdf'), 'latin1')).toMatch(/^%PDF/);
  expect((await run('export', id, '--out', 'out')).code).toBe(0);
  expect((await run('purge', id, '--by', 'Cy', '--reason', 'Sent by mistake', '--early')).code).toBe(0);

  const elsewhere = tempFolder({ 'evenhand.config.yaml': 'not: [valid' });
  const check = (folder: string) => evenhand(elsewhere, ['verify', folder]);
  expect(await check(join(cwd, 'out'))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('recomputed from the raw replies'),
  });
  const log = join(cwd, 'out', id, 'log.jsonl');
  writeFileSync(log, readFileSync(log, 'utf8').replace('"Ann"', '"Bo"'));
  expect(await check(join(cwd, 'out'))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('entry 6 (sign-off of item 1)'),
  });
  expect((await check(elsewhere)).code).toBe(2);
});

it('purges every expired audit but those on hold', async () => {
  const cwd = tempFolder();
  const service = testService({}, { home: join(cwd, '.evenhand'), clock: movableClock('2020-01-10') });
  const [free, held] = [await twoCases(service), await twoCases(service)];
  await service.oversight.retention.hold(held, 'A lawsuit', { by: 'Cy', account: 'test', reason: 'Sued' });
  const purge = await evenhand(cwd, ['purge', '--expired', '--by', 'Cy', '--reason', 'Due', '--json']);
  expect(purge.json()).toMatchObject({ purged: [{ id: free, purge: { by: 'Cy' } }], held: [{ id: held }] });
});

it('enforces the guards after init, finds a case, and retries what a budget cut short', async () => {
  const cwd = tempFolder();
  const run = (...args: string[]) => evenhand(cwd, args);
  await run('init');
  const service = testService({}, { home: join(cwd, '.evenhand') });
  const id = await twoCases(service);
  const short = await twoCases(service, {}, { limits: { maxCalls: 1 }, metadata: { branch: '7' } });
  expect(
    await run('review', id, '--case', 'a', '--decision', 'deny', '--by', 'Ann', '--reason', 'Evasive'),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs reasons for the applicant'),
  });
  expect((await run('unaudited', 'retry', short, '--json')).json().cases).toMatchObject([
    { id: 'a', verdict: 'flagged' },
    { id: 'b', verdict: 'not-detected' },
  ]);
  expect((await run('find', 'a', '--json')).json().items).toMatchObject([
    { verdict: 'flagged', metadata: { branch: '7' } },
    { auditId: short },
    { auditId: id },
  ]);
});

it('does the same against a deployment, which also gives an export as a zip', async () => {
  const { service, url, keys } = await testApi({ creditor: CREDITOR });
  const id = await twoCases(service);
  const cwd = tempFolder();
  const run = (...args: string[]) =>
    evenhand(cwd, [...args, '--api', url], { EVENHAND_API_KEY: keys.compliance });
  expect((await run('queue', '--json')).json()).toMatchObject([{ caseId: 'a' }, { caseId: 'b' }]);
  expect((await run('hold', id, '--name', 'Exam', '--by', 'Cy', '--reason', 'Asked for')).stdout).toContain(
    'Hold "Exam"',
  );
  await run('export', id, '--out', 'out', '--redact');
  writeFileSync(join(cwd, 'key.pem'), (await run('public-key')).stdout);
  expect(await evenhand(cwd, ['verify', 'out', '--public-key', 'key.pem'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('verdicts were not recomputed'),
  });

  const response = await fetch(`${url}/v1/evidence/archive?auditId=${id}`, {
    headers: { authorization: `Bearer ${keys.compliance}` },
  });
  expect((await verify(tempFolder(unzipSync(new Uint8Array(await response.arrayBuffer()))))).verdict).toBe(
    'intact',
  );
});
