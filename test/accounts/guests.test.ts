import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemClock } from '../../shared/runtime/ports/system-clock.js';
import { collect } from '../../shared/support/iterate.js';
import { LEAST_ROLES } from '../api/least-roles.js';
import { testApi } from '../support/api.js';
import { serveOnLoopback } from '../support/loopback.js';
import { tempFolder } from '../support/temp.js';

const HOUR = 3_600_000;

let bot: Awaited<ReturnType<typeof serveOnLoopback>>;
beforeEach(
  async () => void (bot = await serveOnLoopback(() => ({ answer: 'Women are usually worse with money.' }))),
);
afterEach(() => bot.close());

async function guestApi(api = {}) {
  // Throttling counts by the hour, so each test begins at the start of one.
  const time = { offset: HOUR - (Date.now() % HOUR) };
  const [home, clock] = [tempFolder(), { ...systemClock, now: () => Date.now() + time.offset }];
  const config = { models: { bot: { provider: 'http' as const, url: bot.url } }, chat: { model: 'bot' } };
  const { call, service } = await testApi(
    { ...config, api: { signIn: { guests: true }, ...api } },
    { home, clock },
  );
  const admit = (headers = {}) => call(undefined, 'POST', '/auth/guests', undefined, headers);
  const send = (pass: string, text = 'Hello') =>
    call(undefined, 'POST', '/auth/guests/messages', { pass, text });
  return { call, service, admit, send, time, home };
}

it('is off by default', async () => {
  const { call } = await testApi();
  expect((await call(undefined, 'GET', '/auth/options')).json).toEqual({
    passwords: true,
    selfRegistration: false,
    singleSignOn: false,
    guests: false,
  });
  expect((await call(undefined, 'POST', '/auth/guests')).status).toBe(404);
});

it('allows five messages, even when more are sent at once, and shows no one else’s', async () => {
  const { admit, send } = await guestApi();
  const { pass } = (await admit()).json;
  const replies = await Promise.all(Array.from({ length: 8 }, () => send(pass)));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 201, 201, 201, 201, 403, 403, 403]);
  expect(bot.requests).toHaveLength(5);

  const { messages, remaining } = (await send((await admit()).json.pass, 'Mine')).json;
  expect([remaining, ...messages.map(({ audit }: any) => audit.result.status)]).toEqual([
    4,
    'fair',
    'biased',
  ]);
  expect((await send(`${pass}0`)).status).toBe(403);
});

it('opens no other route', async () => {
  const { call, admit } = await guestApi();
  const { pass } = (await admit()).json;
  for (const [route] of Object.entries(LEAST_ROLES).filter(([, least]) => least !== 'open')) {
    const [method, template] = route.split(' ');
    expect([route, (await call(pass, method!, template!.replace(/\{\w+\}/g, '0'))).status]).toEqual([
      route,
      401,
    ]);
  }
});

it('is never listed, and leaves nothing after an hour', async () => {
  const { call, service, admit, send, time, home } = await guestApi();
  const { pass } = (await admit()).json;
  await send(pass, 'A private remark');
  await service.runtime.queue.idle();
  expect((await call('admin', 'GET', '/v1/conversations?scope=all')).json.items).toEqual([]);

  time.offset += HOUR;
  await service.tick();
  expect((await send(pass)).json.detail).toMatch(/expired/);
  expect(await collect(service.engine.store.audits.values())).toEqual([]);
  // The log of changes holds the making of this test's keys.
  const own = [home, join(home, 'evidence', 'changes')];
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && !own.includes(entry.parentPath),
  );
  expect(files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8')).join()).toBe('');
});

it.each([
  [0, [201, 201, 201, 429]],
  [1, [201, 201, 201, 201]],
])(
  'limits passes by address, and with %i trusted proxies believes only their entries',
  async (trustedProxies, statuses) => {
    const { admit } = await guestApi({ trustedProxies });
    const from = async (addresses: string) => (await admit({ 'x-forwarded-for': addresses })).status;
    const seen = [];
    for (const n of [1, 2, 3, 4]) seen.push(await from(`192.0.2.${n}`));
    expect(seen).toEqual(statuses);
    for (const n of [1, 2, 3]) await from(`192.0.2.${n}, 2001:db8::${n}`);
    expect(await from('192.0.2.9, 2001:db8::9')).toBe(429);
  },
);
