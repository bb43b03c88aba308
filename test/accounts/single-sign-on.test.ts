import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { testApi } from '../support/api.js';
import { serveIdentityProvider } from './identity-provider.js';

const redirectUri = 'http://127.0.0.1/signed-in';

let provider: Awaited<ReturnType<typeof serveIdentityProvider>>;
beforeEach(async () => void (provider = await serveIdentityProvider()));
afterEach(() => provider.close());

/** Goes to the provider as a browser would. The result redeems the code. */
async function begin(settings = {}, env = {}) {
  const { call } = await testApi({ api: { oidc: { ...provider.oidc, ...settings } } }, { env });
  const { url, verifier, nonce } = (
    await call(undefined, 'POST', '/auth/oidc/authorizations', { redirectUri })
  ).json;
  expect(url).not.toContain(verifier);
  const back = new URL((await fetch(url, { redirect: 'manual' })).headers.get('location')!);
  const grant = { code: back.searchParams.get('code'), verifier, nonce, redirectUri };
  return {
    call,
    finish: (changes = {}) => call(undefined, 'POST', '/auth/oidc/sessions', { ...grant, ...changes }),
  };
}

it("gives a session with the groups' role, once for each code", async () => {
  const { call, finish } = await begin();
  const { token } = (await finish()).json;
  expect((await call(token, 'GET', '/v1/me')).json).toEqual({
    id: 'oidc:u1',
    name: 'Loan Officer',
    role: 'officer',
    person: 'oidc:u1',
  });
  expect((await finish()).status).toBe(401);
});

it.each([
  ['another verifier', { verifier: 'v'.repeat(64) }, {}, 401],
  ['another nonce', { nonce: 'other' }, {}, 401],
  ["another client's token", {}, { aud: 'other' }, 401],
  ['no group with a role', {}, { groups: ['sales'] }, 403],
])('refuses %s', async (_, changes, claims, status) => {
  Object.assign(provider.claims, claims);
  expect((await (await begin()).finish(changes)).status).toBe(status);
});

it('sends a client secret as Basic credentials alone', async () => {
  const { finish } = await begin({ clientSecret: 'CLIENT_SECRET' }, { CLIENT_SECRET: 's3cret-_.' });
  expect((await finish()).status).toBe(201);
  const { headers } = provider.requests.find(({ url }) => url === '/token')!;
  expect(headers.authorization).toBe(`Basic ${btoa('console:s3cret-_.')}`);
});

it("passes on the provider's reason for a refusal", async () => {
  const wrongSecret = await begin({ clientSecret: 'CLIENT_SECRET' }, { CLIENT_SECRET: 'old' });
  expect((await wrongSecret.finish()).json).toMatchObject({
    status: 503,
    detail: expect.stringContaining('invalid_client: Wrong secret'),
  });
  expect((await (await begin()).finish({ code: 'other' })).json).toMatchObject({
    status: 401,
    detail: expect.stringContaining('invalid_grant: Unknown code'),
  });
});
