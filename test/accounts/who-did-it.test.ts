import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, jest } from '@jest/globals';
import { unzipSync } from 'fflate';
import { auditKinds } from '../../shared/audits/kinds.js';
import { rotateKey } from '../../shared/evidence/rotation.js';
import { verifyExport } from '../../shared/evidence/verify/verify.js';
import { systemClock } from '../../shared/runtime/ports/system-clock.js';
import { testApi } from '../support/api.js';
import { APPLICATION } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';

const PASSWORD = 'a long enough phrase';
const DAY = 86_400_000;

/** A server with one signed-in admin, Ada. */
async function withAda() {
  const time = { ahead: 0 };
  const api = await testApi({}, { clock: { ...systemClock, now: () => Date.now() + time.ahead } });
  const { call, service } = api;
  const invite = async (as: string, name: string) =>
    (await call(as, 'POST', '/v1/users', { email: `${name}@bank.example`, name, role: 'admin' })).json;
  const { id } = (await invite('admin', 'Ada')).user;
  // Choosing a password would cost each test a hash.
  const { token: ada } = await service.accounts.sessions.open((await service.accounts.users.find(id))!);
  return {
    ...api,
    ...{ time, id, ada, invite },
    makeKey: async (as: string, body = {}) =>
      (await call(as, 'POST', '/v1/keys', { role: 'admin', ...body })).json,
    change: (body: object, as = 'admin') => call(as, 'PATCH', `/v1/users/${id}`, body),
    accept: async (token: string) =>
      (await call(undefined, 'POST', '/auth/acceptances', { token, password: PASSWORD })).status,
    me: async (token: string) => (await call(token, 'GET', '/v1/me')).json,
    listed: async (keyId: string) =>
      (await call('admin', 'GET', '/v1/keys')).json.items.find((key) => key.id === keyId),
  };
}

describe('what a person issued', () => {
  it('ends for good when they are disabled, through any chain of keys', async () => {
    const { ada, id, makeKey, invite, change, accept, me, listed, call } = await withAda();
    const first = await makeKey(ada);
    const second = await makeKey(first.key);
    expect((await me(second.key)).person).toBe(`user:${id}`);
    expect((await change({ disabled: true }, second.key)).status).toBe(409);
    const colleague = (await invite('admin', 'Bo')).user;
    const links = [
      await invite(second.key, 'Cy'),
      (await call(ada, 'POST', `/v1/users/${colleague.id}/invitations`)).json,
    ];

    for (const disabled of [true, false]) {
      await change({ disabled });
      for (const { key } of [first, second])
        expect((await change({ disabled: false }, key)).status).toBe(401);
      for (const { token } of links) expect(await accept(token)).toBe(400);
    }
    expect((await listed(second.id)).status).toBe('ended');
  });

  it('is lowered with their role', async () => {
    const { ada, makeKey, invite, change, accept, me, listed } = await withAda();
    const [high, low] = [await makeKey((await makeKey(ada)).key), await makeKey(ada, { role: 'submitter' })];
    const { token } = await invite(ada, 'Bo');
    await change({ role: 'officer' });
    expect([(await me(high.key)).role, (await listed(high.id)).role, (await me(low.key)).role]).toEqual([
      'officer',
      'officer',
      'submitter',
    ]);
    expect(await accept(token)).toBe(400);
  });

  it('follows them even if a release stored it', async () => {
    const { ada, id, makeKey, change, me, service } = await withAda();
    const { key } = await makeKey((await makeKey(ada)).key);
    const { records } = service.runtime;
    for (const { key, value, version } of await records.list('api-keys', { limit: 99 }))
      await records.put('api-keys', {
        key,
        value: { ...(value as object), issuer: undefined },
        version: version + 1,
      });
    expect((await me(key)).person).toBe(`user:${id}`);
    await change({ disabled: true });
    expect((await me(key)).status).toBe(401);
  });
});

it('a key shows its creator, prefix and last use, and can expire', async () => {
  const { ada, makeKey, me, listed, time } = await withAda();
  const { id, key, prefix } = await makeKey(ada, { expiresAt: new Date(Date.now() + 2 * DAY) });
  expect(key.startsWith(`${prefix}_`)).toBe(true);
  expect(await listed(id)).toMatchObject({ creator: 'Ada', prefix, status: 'active' });
  expect(await listed(id)).not.toHaveProperty('lastUsedAt');
  for (const expiresAt of ['2020-01-01', 'soon'])
    expect((await makeKey(ada, { expiresAt })).status).toBe(400);

  await me(key);
  time.ahead = DAY;
  await me(key);
  expect(Date.parse((await listed(id)).lastUsedAt)).toBeGreaterThan(Date.now() + DAY / 2);
  time.ahead = 3 * DAY;
  expect([(await me(key)).status, (await listed(id)).status]).toEqual([401, 'expired']);
});

it('the record shows who authenticated, whatever name is given', async () => {
  const { ada, id, makeKey, call, service } = await withAda();
  const audit = await audited(service, 'counterfactual', { model: 'scorecard' }, [APPLICATION]);
  const system = await makeKey(ada, { name: 'Loan system' });
  const hold = (as: string, name: string) =>
    call(as, 'POST', `/v1/audits/${audit.id}/hold`, { name, by: 'Bo', reason: 'A suit' });
  await hold(ada, 'first');
  expect((await hold(system.key, 'second')).json.holds).toMatchObject([
    { by: 'Ada', account: `user:${id}` },
    { by: 'Bo', account: `key:${system.id}`, accountName: 'Loan system', person: `user:${id}` },
  ]);
});

describe('the log of changes', () => {
  it('holds each change to users, keys, roles and monitors, and verifies in an export', async () => {
    const { ada, makeKey, invite, accept, change, call, url, keys, service } = await withAda();
    await audited(service, 'counterfactual', { model: 'scorecard' }, [APPLICATION]);
    const made = await makeKey(ada, { name: 'Loan system' });
    await call(ada, 'DELETE', `/v1/keys/${made.id}`);
    const { token } = await invite(ada, 'Bo');
    await accept(token);
    await call(ada, 'POST', '/v1/monitors', { name: 'live', model: 'scorecard', live: true });
    await call(ada, 'POST', '/v1/monitors/live/resolve', { reason: 'A new policy', newBaseline: true });
    await call(ada, 'DELETE', '/v1/monitors/live');
    await change({ name: 'Ada', role: 'officer', disabled: true });

    const { items, nextCursor } = (await call('compliance', 'GET', '/v1/changes?limit=10')).json;
    expect(items.reverse().map(({ by, type, subject }) => `${by}: ${type} ${subject}`)).toEqual([
      'Ada: key-created Loan system',
      'Ada: key-revoked Loan system',
      'Ada: user-added bo@bank.example',
      'Ada: link-issued bo@bank.example',
      'Bo: password-set bo@bank.example',
      'Ada: monitor-added live',
      'Ada: monitor-resolved live',
      'Ada: monitor-removed live',
      'admin key: role-changed ada@bank.example',
      'admin key: user-disabled ada@bank.example',
    ]);
    expect((await call('compliance', 'GET', `/v1/changes?cursor=${nextCursor}`)).json.items).toHaveLength(6);

    const archive = await fetch(`${url}/v1/evidence/archive?from=2020-01-01`, {
      headers: { authorization: `Bearer ${keys.compliance}` },
    });
    const folder = tempFolder(unzipSync(new Uint8Array(await archive.arrayBuffer())));
    expect(await verifyExport(folder, { kinds: auditKinds })).toMatchObject({ verdict: 'intact' });
    const log = readFileSync(join(folder, 'changes/log.jsonl'), 'utf8');
    expect(log).toContain('"role":"officer","was":"admin"');
    for (const secret of [made.key, token]) expect(log).not.toContain(secret.slice(-32));
  });

  it('is enough to name a signing key that was lost', async () => {
    const home = tempFolder();
    await testApi({}, { home });
    rmSync(join(home, 'signing-key.pem'));
    const { evidence } = testService({}, { home }).oversight;
    const { from, to } = await rotateKey(evidence, { by: 'Ada', account: 'local:ada', reason: 'Lost' }, true);
    expect(to).not.toBe(from);
  });

  it('lets a key be revoked while nothing can be signed, and signs that at the next tick', async () => {
    const { ada, makeKey, call, service } = await withAda();
    const { id } = await makeKey(ada);
    const log = service.oversight.evidence.log('changes');
    const before = (await log.lastPart())!.number;
    jest.spyOn(service.runtime.signer, 'sign').mockRejectedValueOnce(new Error('KMS is down'));
    expect((await call(ada, 'DELETE', `/v1/keys/${id}`)).json.status).toBe('revoked');
    expect((await log.lastPart())!.number).toBe(before);
    await service.tick();
    expect((await log.lastPart())!.number).toBe(before + 1);
  });
});
