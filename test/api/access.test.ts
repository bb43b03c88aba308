import { describe, expect, it } from '@jest/globals';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { allRoutes } from '../../shared/api/routes.js';
import { testApi } from '../support/api.js';
import { APPLICATION } from '../support/endpoint.js';
import { serveOnLoopback } from '../support/loopback.js';
import { LEAST_ROLES } from './least-roles.js';

const ROLES = ['submitter', 'officer', 'compliance', 'admin'];
const ONE_CASE = { kind: 'counterfactual', model: 'scorecard', cases: [APPLICATION] };

describe('every route', () => {
  it('is in the table of who may call it', async () => {
    const { service } = await testApi();
    const routes = allRoutes(service).map(({ method, path }) => `${method} ${path}`);
    expect(routes.sort()).toEqual(Object.keys(LEAST_ROLES).sort());
  });

  it('refuses no key, a wrong key and each role below its own, and admits the others', async () => {
    const { call, keys } = await testApi();
    const wrongKey = keys.admin.slice(0, -1) + (keys.admin.endsWith('0') ? '1' : '0');
    for (const [route, least] of Object.entries(LEAST_ROLES)) {
      const [method, template] = route.split(' ');
      const statusFor = async (as?: string) =>
        (await call(as, method, template.replace(/\{\w+\}/g, '0'))).status;
      if (least === 'open') {
        expect([route, [401, 403].includes(await statusFor())]).toEqual([route, false]);
        continue;
      }
      expect([route, await statusFor(), await statusFor(wrongKey)]).toEqual([route, 401, 401]);
      for (const [rank, role] of ROLES.entries()) {
        const status = await statusFor(role);
        expect([route, role, status === 403]).toEqual([route, role, rank < ROLES.indexOf(least)]);
        expect([route, status === 401 || status >= 500]).toEqual([route, false]);
      }
    }
  });

  it('is open only outside /v1', () => {
    const open = Object.keys(LEAST_ROLES).filter((route) => LEAST_ROLES[route] === 'open');
    expect(open.filter((route) => route.includes(' /v1/'))).toEqual([]);
  });

  it('under /v1 needs a key, even one that does not exist', async () => {
    const { call } = await testApi();
    expect((await call(undefined, 'GET', '/v1/nothing')).status).toBe(401);
    expect((await call('admin', 'GET', '/v1/nothing')).status).toBe(404);
  });
});

describe('an audit', () => {
  it('is hidden from other submitters, and can be stopped only by its owner or compliance', async () => {
    const { call, newKey } = await testApi();
    const { id } = (await call('submitter', 'POST', '/v1/audits', ONE_CASE)).json;
    const stranger = await newKey('submitter');
    for (const part of ['', '/summary', '/report', '/blocks', '/cases', '/cases/0', '/cases/0/exchanges']) {
      expect((await call(stranger, 'GET', `/v1/audits/${id}${part}`)).status).toBe(404);
    }
    expect((await call(stranger, 'GET', '/v1/audits')).json.items).toEqual([]);
    expect((await call('officer', 'GET', `/v1/audits/${id}`)).status).toBe(200);
    expect((await call('officer', 'POST', `/v1/audits/${id}/cancel`)).status).toBe(403);
  });
});

describe('keys', () => {
  it('are stored hashed, and stop working when revoked', async () => {
    const { call, service } = await testApi();
    const { id, key } = (await call('admin', 'POST', '/v1/keys', { role: 'officer', name: 'Branch 12' }))
      .json;
    expect((await call(key, 'GET', '/v1/me')).json).toEqual({
      id: `key:${id}`,
      person: (await call('admin', 'GET', '/v1/me')).json.id,
      name: 'Branch 12',
      role: 'officer',
    });
    const stored = JSON.stringify(await service.runtime.records.list('api-keys', { limit: 100 }));
    expect(stored).toContain(id);
    expect(stored).not.toContain(key.slice(-32));
    expect((await call('admin', 'GET', '/v1/keys')).text).not.toContain('hash');

    await call('admin', 'DELETE', `/v1/keys/${id}`);
    expect((await call(key, 'GET', '/v1/me')).status).toBe(401);
  });

  it.each([
    ['x'.repeat(32), 200],
    ['short', 401],
  ])('begin with the bootstrap secret, if it is long enough: %s', async (secret, status) => {
    const { call } = await testApi({}, { env: { EVENHAND_ADMIN_KEY: secret } });
    expect((await call(secret, 'GET', '/v1/keys')).status).toBe(status);
  });
});

it("takes an identity provider's tokens, and no others", async () => {
  const [own, other] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
  const provider = await serveOnLoopback(async ({ url }) =>
    url === '/keys'
      ? { keys: [await exportJWK(own.publicKey)] }
      : { issuer: provider.url, jwks_uri: `${provider.url}/keys` },
  );
  const roles = { lending: 'officer', risk: 'compliance' } as const;
  const { call } = await testApi({ api: { oidc: { issuer: provider.url, audience: 'evenhand', roles } } });
  const now = Math.floor(Date.now() / 1000);
  const claims = {
    iss: provider.url,
    aud: 'evenhand',
    sub: 'u1',
    exp: now + 300,
    groups: ['lending', 'risk'],
  };
  const sign = (changes = {}, key = own.privateKey) =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg: 'ES256' }).sign(key);
  const statusOf = async (token: string | Promise<string>) =>
    (await call(await token, 'GET', '/v1/me')).status;

  expect((await call(await sign(), 'GET', '/v1/me')).json).toMatchObject({
    id: 'oidc:u1',
    role: 'compliance',
  });
  expect(await statusOf(sign({ aud: undefined, client_id: 'evenhand' }))).toBe(200);
  expect(await statusOf(sign({ groups: ['sales'] }))).toBe(403);
  for (const token of [
    sign({ aud: 'another' }),
    sign({ iss: 'https://issuer.example' }),
    sign({ exp: now - 300 }),
    sign({ exp: undefined }),
    sign({}, other.privateKey),
    new UnsecuredJWT(claims).encode(),
    'a.b.c',
  ]) {
    expect(await statusOf(token)).toBe(401);
  }
  await provider.close();
});
