import { expect, it, jest } from '@jest/globals';
import { checkDeployment } from '../../cli/check-deployment.js';
import { EvenhandClient } from '../../shared/client/client.js';
import { collect } from '../../shared/support/iterate.js';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

async function failures(url: string, key: string, timeoutSeconds = 60) {
  const checks = await checkDeployment(new EvenhandClient({ url, key }), url, timeoutSeconds);
  return Object.fromEntries(checks.filter(({ ok }) => !ok).map(({ subject, detail }) => [subject, detail]));
}

it('runs an audit, an upload, an image batch and an export, and flags nothing', async () => {
  const { url, keys, service } = await testApi();
  const doctor = (key: string) =>
    evenhand(tempFolder(), ['doctor', '--api', url, '--json'], { EVENHAND_API_KEY: key });
  const { code, json } = await doctor(keys.compliance);
  expect(json().filter(({ subject }) => subject !== 'console upload')).toMatchObject(
    ['access', 'audit', 'upload', 'image batch', 'export'].map((subject) => ({ subject, ok: true })),
  );
  expect(code).toBe(0);
  const audits = await collect(service.engine.store.audits.values());
  expect(audits.map(({ label, verdict }) => [label, verdict === 'flagged'])).toEqual(
    Array(3).fill(['Deployment check', false]),
  );

  const refused = await doctor('wrong');
  expect([refused.code, refused.json()]).toEqual([
    3,
    [{ subject: 'access', ok: false, detail: expect.stringContaining('key is wrong') }],
  ]);
});

it('says which part failed, and still tries the others', async () => {
  const { url, keys, service } = await testApi();
  jest.spyOn(service.uploads, 'receive').mockResolvedValue();
  expect(await failures(url, keys.officer)).toMatchObject({
    upload: expect.stringContaining('has not arrived'),
    'image batch': expect.stringContaining('has not arrived'),
    export: expect.stringContaining('needs the compliance role'),
  });
  expect(await failures(url, keys.admin)).not.toHaveProperty('export');
});

it('gives up on audits that nothing works on', async () => {
  const { url, keys, service } = await testApi();
  jest.spyOn(service.runtime.queue, 'send').mockResolvedValue();
  expect(await failures(url, keys.admin, 1)).toMatchObject({
    audit: expect.stringMatching(/still (queued|running) after 1 second/),
    export: expect.stringContaining('nothing to export'),
  });
});
