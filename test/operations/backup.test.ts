import { createPublicKey } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, test } from '@jest/globals';
import { unzipSync, zipSync } from 'fflate';
import { rotateKey } from '../../shared/evidence/rotation.js';
import { backUp, restore } from '../../shared/runtime/local/backup.js';
import { exported, verify } from '../review/support.js';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { APPLICATION, applications, approveIf, lenderEndpoint } from '../support/endpoint.js';
import { audited, reportOf, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { z } from 'zod';
import { Collection } from '../../shared/runtime/ports/collection.js';

const ACT = { by: 'Pat', account: 'test', reason: 'Yearly' };
const ALL = { from: '2000-01-01' };
const oneCase = (service) => audited(service, 'counterfactual', { model: 'scorecard' }, [APPLICATION]);
const keyOf = async (service) => createPublicKey(await service.runtime.signer.publicKey());

async function backedUp() {
  const [home, file] = [tempFolder(), join(tempFolder(), 'backup.zip')];
  const service = testService({}, { home });
  await oneCase(service);
  await backUp(home, file);
  return { home, file };
}

describe('a backup', () => {
  it('made in the middle of an audit restores, resumes, and verifies under the same key', async () => {
    const [home, restored, file] = [
      tempFolder(),
      join(tempFolder(), 'new'),
      join(tempFolder(), 'backup.zip'),
    ];
    let backup: Promise<unknown> | undefined;
    const { url } = await lenderEndpoint(async ({ income }, { count }) => {
      if (count > 60) await (backup ??= backUp(home, file));
      return approveIf(income > 60_000);
    });
    const service = testService({}, { home });
    const before = await oneCase(service);
    const during = await audited(service, 'counterfactual', { model: url }, applications(20));

    await restore(file, restored);
    const again = testService({}, { home: restored });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(await reportOf(again, before.id)).toEqual(before);
    expect((await again.engine.store.get(during.id)).status).toBe('running');
    // Left alone, the first process's lease would take half a minute to run out.
    await new Collection(again.runtime.records, 'local-leases', z.unknown()).clear();
    await again.finish(during.id);
    expect((await reportOf(again, during.id)).contrasts).toEqual(during.contrasts);
    expect(await verify(await exported(again, ALL), { publicKeys: [await keyOf(service)] })).toMatchObject({
      verdict: 'intact',
      manifest: { logs: { length: 2 } },
    });
  });

  it('overwrites nothing', async () => {
    const { home, file } = await backedUp();
    await expect(restore(file, home)).rejects.toThrow(/is not empty/);
    await expect(backUp(home, file)).rejects.toThrow(/already exists/);
  });

  const rezipped = (change) => (bytes: Buffer) => zipSync(change(unzipSync(bytes)));
  test.each([
    ['is cut short', (bytes) => bytes.subarray(0, -200), /is damaged/],
    [
      'has a changed file',
      rezipped((files) => ({ ...files, 'signing-key.pem': Buffer.from('x') })),
      /signing-key.pem was changed/,
    ],
    ['lacks a file', rezipped(({ 'signing-key.pem': _key, ...files }) => files), /lacks signing-key.pem/],
    [
      'has a path that leads outside',
      rezipped((files) => ({ ...files, '../x': Buffer.from('x') })),
      /is damaged/,
    ],
    ['is some other zip', rezipped(() => ({ 'a.txt': Buffer.from('x') })), /not a backup/],
  ])('is refused when it %s, and leaves the folder empty', async (_name, damage, message) => {
    const { file } = await backedUp();
    writeFileSync(file, damage(readFileSync(file)));
    const target = tempFolder();
    await expect(restore(file, target)).rejects.toThrow(message);
    expect(readdirSync(target)).toEqual([]);
  });

  it('works from the command line', async () => {
    const [first, second] = [tempFolder(), tempFolder()];
    const { id } = await oneCase(testService({}, { home: join(first, '.evenhand') }));
    expect((await evenhand(first, ['backup', join(second, 'b.zip')])).code).toBe(0);
    expect((await evenhand(second, ['restore', 'b.zip'])).code).toBe(0);
    expect((await reportOf(testService({}, { home: join(second, '.evenhand') }), id)).verdict).toBe(
      'not-detected',
    );
  });
});

describe('the signing key', () => {
  it('can be rotated, and exports then verify against the old key, the new one or none', async () => {
    const service = testService();
    await oneCase(service);
    const keys = [await keyOf(service)];
    for (let time = 0; time < 2; time++) {
      await rotateKey(service.oversight.evidence, ACT, false);
      await oneCase(service);
      keys.push(await keyOf(service));
    }
    const folder = await exported(service, ALL);
    for (const publicKeys of [[], ...keys.map((key) => [key])])
      expect((await verify(folder, { publicKeys })).verdict).toBe('intact');
    expect((await verify(folder, { publicKeys: [await keyOf(testService())] })).verdict).toBe('altered');
  });

  it('is never made anew in silence, and a lost one cannot vouch for the next', async () => {
    const home = tempFolder();
    const { service, call } = await testApi({}, { home });
    await oneCase(service);
    const lost = await keyOf(service);
    rmSync(join(home, 'signing-key.pem'));

    await expect(keyOf(service)).rejects.toThrow(/signing key .* is missing/);
    expect(await call('admin', 'GET', '/v1/evidence/key')).toMatchObject({
      status: 507,
      json: { detail: expect.not.stringContaining('Nothing was lost') },
    });
    await expect(rotateKey(service.oversight.evidence, ACT, false)).rejects.toThrow(/--lost/);

    await rotateKey(service.oversight.evidence, ACT, true);
    const folder = await exported(service, ALL);
    expect((await verify(folder, { publicKeys: [await keyOf(service)] })).verdict).toBe('intact');
    expect((await verify(folder, { publicKeys: [lost] })).verdict).toBe('altered');
  });
});

it('a 507 for lost evidence says that it is missing', async () => {
  const home = tempFolder();
  const { service, call } = await testApi({}, { home });
  const { id } = await oneCase(service);
  rmSync(join(home, 'evidence', id), { recursive: true });
  expect((await call('admin', 'GET', `/v1/evidence/logs/${id}?parts=1`)).json).toMatchObject({
    status: 507,
    detail: expect.stringContaining('is missing'),
  });
});
