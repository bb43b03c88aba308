import { describe, expect, it } from '@jest/globals';
import { decodeJwt, SignJWT, UnsecuredJWT } from 'jose';
import { systemClock } from '../../shared/runtime/ports/system-clock.js';
import { testApi } from '../support/api.js';
import { tempFolder } from '../support/temp.js';

const EMAIL = 'officer@bank.example';
const PASSWORD = 'correct horse café';
const HOUR = 3_600_000;

type Api = Awaited<ReturnType<typeof testApi>>;

/** Stands still at the start of a throttling window, until it is moved. */
function stoppedClock() {
  let now = Math.floor(Date.now() / HOUR) * HOUR;
  return { ...systemClock, now: () => now, advance: (milliseconds: number) => void (now += milliseconds) };
}

const invite = async ({ call }: Api, role = 'officer') =>
  (await call('admin', 'POST', '/v1/users', { email: ' Officer@Bank.example', name: 'An Officer', role }))
    .json;
const accept = ({ call }: Api, token: string, password = PASSWORD) =>
  call(undefined, 'POST', '/auth/acceptances', { token, password });
const signIn = ({ call }: Api, password = PASSWORD, email = EMAIL) =>
  call(undefined, 'POST', '/auth/sessions', { email, password });
const statusOf = async ({ call }: Api, token: string) => (await call(token, 'GET', '/v1/me')).status;

async function withUser(api: Api, role?: string) {
  const { user, token } = await invite(api, role);
  return { id: user.id as string, session: (await accept(api, token)).json.token as string };
}

describe('an invitation', () => {
  it('is the only way to a password, works once, and is not stored', async () => {
    const api = await testApi();
    const { user, token } = await invite(api);
    expect(user).toMatchObject({ email: EMAIL, status: 'invited' });
    expect((await signIn(api)).status).toBe(401);
    for (const weak of ['too short', 'aaaaaaaaaaaaaaaa', 'long phrase é'.repeat(6)]) {
      expect((await accept(api, token, weak)).json.detail).toMatch(/password: must/);
    }
    const stored = async () => JSON.stringify(await api.service.runtime.records.list('users', { limit: 9 }));
    expect(await stored()).not.toContain(token.slice(-32));

    const both = await Promise.all([accept(api, token), accept(api, token)]);
    expect(both.map(({ status }) => status).sort()).toEqual([201, 400]);
    expect(await stored()).toContain('$2b$12$');
    expect((await api.call('admin', 'GET', '/v1/users')).text).not.toContain('$2b$');
    expect((await signIn(api, PASSWORD.normalize('NFD'))).json.principal).toEqual({
      id: `user:${user.id}`,
      name: 'An Officer',
      role: 'officer',
      person: `user:${user.id}`,
    });
    expect((await invite(api)).status).toBe(409);
  });

  it('ends after a week, or when another replaces it', async () => {
    const clock = stoppedClock();
    const api = await testApi({}, { clock });
    const first = await invite(api);
    const second = (await api.call('admin', 'POST', `/v1/users/${first.user.id}/invitations`)).json;
    expect((await accept(api, first.token)).status).toBe(400);
    expect((await accept(api, 'no\0such')).status).toBe(400);
    clock.advance(7 * 24 * HOUR);
    expect((await accept(api, second.token)).json.detail).toMatch(/expired/);
  });
});

describe('a session', () => {
  it('works in another process, until it expires', async () => {
    const options = { home: tempFolder(), clock: stoppedClock() };
    const [api, other, elsewhere] = [await testApi({}, options), await testApi({}, options), await testApi()];
    const { session } = await withUser(api);
    expect([await statusOf(other, session), await statusOf(elsewhere, session)]).toEqual([200, 401]);
    options.clock.advance(8 * HOUR + 1000);
    expect(await statusOf(api, session)).toBe(401);
    await api.service.tick();
    expect(await api.service.runtime.records.list('sessions', { limit: 9 })).toEqual([]);
  });

  it('needs both its signature and its record', async () => {
    const api = await testApi();
    const { session } = await withUser(api);
    const claims = decodeJwt(session);
    const { secret } = (await api.service.runtime.records.get('session-keys', 'current'))!.value as any;
    const sign = (changes: object, key = Buffer.from(secret, 'hex')) =>
      new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg: 'HS256' }).sign(key);
    expect(await statusOf(api, await sign({}))).toBe(200);
    for (const token of [
      sign({}, Buffer.alloc(32)),
      sign({ jti: 'another' }),
      sign({ exp: claims.exp! + 1 }),
      new UnsecuredJWT(claims).encode(),
    ]) {
      expect(await statusOf(api, await token)).toBe(401);
    }
    expect((await api.call(session, 'DELETE', '/v1/session')).status).toBe(204);
    expect(await statusOf(api, session)).toBe(401);
  });

  it('follows its role, and does not come back when a disabled account is enabled', async () => {
    const api = await testApi();
    const { id, session } = await withUser(api, 'admin');
    const change = (body: object, as = 'admin') => api.call(as, 'PATCH', `/v1/users/${id}`, body);
    expect((await change({ role: 'officer' }, session)).status).toBe(409);
    await change({ role: 'submitter' });
    expect((await api.call(session, 'GET', '/v1/reviews')).status).toBe(403);
    await change({ disabled: true });
    expect([await statusOf(api, session), (await signIn(api)).status]).toEqual([401, 401]);
    await change({ disabled: false });
    expect(await statusOf(api, session)).toBe(401);
  });

  it('ends once passwords are off', async () => {
    const home = tempFolder();
    const { session } = await withUser(await testApi({}, { home }));
    const { call } = await testApi({ api: { signIn: { passwords: false } } }, { home });
    expect((await call(session, 'GET', '/v1/me')).status).toBe(401);
  });

  it('ends when the password changes', async () => {
    const api = await testApi();
    const { session } = await withUser(api);
    const change = (current: string) =>
      api.call(session, 'PUT', '/v1/me/password', { current, password: 'a different phrase' });
    expect((await change('a guess')).json.detail).toBe('The current password is wrong.');
    const { token } = (await change(PASSWORD)).json;
    expect([await statusOf(api, session), await statusOf(api, token)]).toEqual([401, 200]);
  });
});

it('allows five guesses a quarter of an hour, across processes and all at once', async () => {
  const options = { home: tempFolder(), clock: stoppedClock() };
  const servers = [await testApi({}, options), await testApi({}, options)];
  const api = servers[0]!;
  await withUser(api);
  const guesses = await Promise.all(
    [0, 1, 2, 3, 4, 5, 6, 7].map((n) => signIn(servers[n % 2]!, `guess ${n}`)),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
  const refused = await signIn(api);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '900']);
  expect((await signIn(api, 'guess', 'nobody@bank.example')).text).toBe(
    guesses.find(({ status }) => status === 401)!.text,
  );
  options.clock.advance(HOUR / 4);
  expect((await signIn(api)).status).toBe(201);
});

it('lets people register only when that is turned on, and only as submitters', async () => {
  const person = { email: EMAIL, name: 'Someone', password: PASSWORD };
  const register = ({ call }: Api, body = {}) =>
    call(undefined, 'POST', '/auth/registrations', { ...person, ...body });
  expect((await register(await testApi())).status).toBe(404);
  const noPasswords = await testApi({ api: { signIn: { selfRegistration: true, passwords: false } } });
  expect([(await register(noPasswords)).status, (await signIn(noPasswords)).status]).toEqual([404, 404]);

  const api = await testApi({ api: { signIn: { selfRegistration: true } } });
  expect((await register(api, { role: 'admin' })).status).toBe(400);
  expect((await register(api)).json.principal.role).toBe('submitter');
  expect((await register(api)).status).toBe(409);
});
