import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { testApi } from '../support/api.js';
import { serveIdentityProvider } from './identity-provider.js';
import { tempFolder } from '../support/temp.js';

const redirectUri = 'http://127.0.0.1/signed-in';

let provider: Awaited<ReturnType<typeof serveIdentityProvider>>;
beforeEach(async () => void (provider = await serveIdentityProvider()));
afterEach(() => provider.close());

/** Goes to the provider as a browser would. The result redeems the code. */
async function begin(settings = {}, env = {}, home = tempFolder()) {
  const { call } = await testApi({ api: { oidc: { ...provider.oidc, ...settings } } }, { env, home });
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

it.each([
  ['Entra', { sub: 'for-the-console', oid: 'stable' }, { sub: 'for-the-api', oid: 'stable' }],
  ['Okta', { sub: 'stable' }, { sub: 'officer@bank.example', uid: 'stable', cid: 'console' }],
])("knows %s's two subjects as one person", async (_, idClaims, accessClaims) => {
  Object.assign(provider.claims, idClaims);
  const { call, finish } = await begin();
  const accessToken = await provider.sign({ aud: 'api', groups: ['lending'], ...accessClaims });
  expect((await finish()).json.principal.person).toBe('oidc:stable');
  expect((await call(accessToken, 'GET', '/v1/me')).json.person).toBe('oidc:stable');
  expect((await call('admin', 'GET', '/v1/users')).json.items).toHaveLength(1);
});

it("takes an application's own token for no person", async () => {
  const { call } = await begin();
  const token = await provider.sign({ aud: 'api', groups: ['lending'], sub: 'los', cid: 'los' });
  expect((await call(token, 'GET', '/v1/me')).json).toEqual({ id: 'oidc:los', name: 'los', role: 'officer' });
});

it('asks for the groups that Okta leaves out of an ID token', async () => {
  provider.claims.groups = undefined;
  expect((await (await begin()).finish()).json.detail).toContain('sent no "groups" claim');
  provider.withheld.groups = ['lending'];
  expect((await (await begin()).finish()).json.principal.role).toBe('officer');
});

it('says what to do when Entra lists no groups because there are too many', async () => {
  Object.assign(provider.claims, { groups: undefined, _claim_names: { groups: 'src1' }, roles: ['lending'] });
  expect((await (await begin()).finish()).json).toMatchObject({
    status: 403,
    detail: expect.stringContaining('too many groups'),
  });
  expect((await (await begin({ groupsClaim: 'roles' })).finish()).status).toBe(201);
});

it('ends its sessions once it is turned off', async () => {
  const home = tempFolder();
  const { token } = (await (await begin({}, {}, home)).finish()).json;
  expect((await (await testApi({}, { home })).call(token, 'GET', '/v1/me')).status).toBe(401);
});

it("lowers a person's keys with their groups, and ends all that they have when they are disabled", async () => {
  const home = tempFolder();
  const signInWith = async (groups: string[]) => {
    provider.claims.groups = groups;
    return (await begin({}, {}, home)).finish();
  };
  const { call } = await begin({}, {}, home);
  const session = (await signInWith(['it'])).json.token;
  const older = await provider.sign({ aud: 'api', sub: 'u1', groups: ['it'] }, '1m ago');
  const { key } = (await call(session, 'POST', '/v1/keys', { role: 'admin' })).json;
  const standing = () =>
    Promise.all(
      [session, older, key].map(async (token) => {
        const { json, status } = await call(token, 'GET', '/v1/me');
        return json.role ?? status;
      }),
    );
  await signInWith(['lending']);
  expect(await standing()).toEqual(['officer', 'officer', 'officer']);
  expect((await signInWith([])).status).toBe(403);
  expect(await standing()).toEqual(['submitter', 'submitter', 'submitter']);

  const [{ id }] = (await call('admin', 'GET', '/v1/users')).json.items;
  expect((await call('admin', 'POST', `/v1/users/${id}/invitations`)).status).toBe(409);
  expect((await call('admin', 'PATCH', `/v1/users/${id}`, { role: 'admin' })).status).toBe(409);
  await call('admin', 'PATCH', `/v1/users/${id}`, { disabled: true });
  expect(await standing()).toEqual([401, 403, 401]);
  expect((await signInWith(['it'])).status).toBe(403);
});
