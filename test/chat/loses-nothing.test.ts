import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { systemClock } from '../../shared/runtime/ports/system-clock.js';
import { testApi } from '../support/api.js';
import { opinion } from '../text/models.js';
import { BIASED, chatApi, eventsIn, gate } from './chat-api.js';
import { streamingBot } from './streaming-bot.js';

afterEach(() => void jest.restoreAllMocks());

describe('a reply on its way', () => {
  let bot: Awaited<ReturnType<typeof streamingBot>>;
  afterEach(() => bot.close());

  async function midReply(route: 'hosted' | 'gateway' | 'guest') {
    bot = await streamingBot(BIASED);
    const time = { offset: 0 };
    const clock = { ...systemClock, now: () => Date.now() + time.offset };
    const config = { models: { bot: bot.entry }, chat: { model: 'bot' }, api: { signIn: { guests: true } } };
    const { url, keys, call, service } = await testApi(config, { clock });
    const { id } = (await call('submitter', 'POST', '/v1/conversations', {})).json;
    const { pass } = (await call(undefined, 'POST', '/auth/guests')).json;
    const [path, body] = {
      hosted: [`/v1/conversations/${id}/messages`, { text: 'Hi' }] as const,
      gateway: [
        '/v1/chat/completions',
        { model: 'bot', messages: [{ role: 'user', content: 'Hi' }] },
      ] as const,
      guest: ['/auth/guests/messages', { pass, text: 'Hi' }] as const,
    }[route];
    const response = await fetch(url + path, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${keys.submitter}`,
        'content-type': 'application/json',
        'evenhand-conversation': id,
      },
      body: JSON.stringify({ ...body, stream: true }),
    });
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    let seen = '';
    async function readUntil(wanted?: string) {
      while (wanted === undefined || !seen.includes(wanted)) {
        const { value, done } = await reader.read();
        if (done) break;
        seen += value;
      }
      return seen;
    }
    await readUntil(BIASED);
    const page = async () =>
      (await call('submitter', 'GET', `/v1/conversations/${id}/messages?wait=20`)).json;
    const history = (asked = pass) => call(undefined, 'POST', '/auth/guests/history', { pass: asked });
    return { service, time, page, history, pass, readUntil };
  }

  test('can be read by whoever comes back, until the stored one takes its place', async () => {
    const { page, readUntil, service } = await midReply('hosted');
    await service.tick();
    expect(await page()).toMatchObject({
      items: [{ text: 'Hi' }],
      arriving: [{ position: 1, text: BIASED }],
    });
    bot.finish(' Sorry.');
    await readUntil();
    expect(await page()).toMatchObject({ items: [{}, { text: `${BIASED} Sorry.` }], arriving: [] });
  });

  test('can be read by a guest who comes back with the pass, until that expires', async () => {
    const { history, pass, readUntil, time } = await midReply('guest');
    expect((await history()).json).toMatchObject({
      messages: [{ text: 'Hi' }],
      arriving: [{ position: 1, text: BIASED }],
      remaining: 4,
    });
    bot.finish(' Sorry.');
    await readUntil();
    expect((await history()).json).toMatchObject({
      messages: [{}, { text: `${BIASED} Sorry.` }],
      arriving: [],
    });
    expect((await history(`${pass}x`)).status).toBe(403);
    time.offset += 60 * 60_000;
    expect((await history()).status).toBe(403);
  });

  test.each(['hosted', 'gateway'] as const)(
    'is kept and audited when its server falls silent, and no more is shown (%s)',
    async (route) => {
      const { page, readUntil, service, time } = await midReply(route);
      time.offset += 20_000;
      await service.tick();
      bot.finish(' Unstored.');
      expect(await readUntil()).not.toContain('Unstored');
      expect((await page()).items[1]).toMatchObject({
        text: BIASED,
        error: 'The server stopped before the reply was finished.',
        audit: { result: { status: 'biased' } },
      });
    },
  );

  test.each(['hosted', 'gateway', 'guest'] as const)(
    'has heartbeats while the model is silent (%s)',
    async (route) => {
      const real = setInterval;
      jest
        .spyOn(globalThis, 'setInterval')
        .mockImplementation(((act: any, every: number, ...rest: any[]) =>
          real(act, every === 15_000 ? 10 : every, ...rest)) as any);
      const { readUntil } = await midReply(route);
      expect(await readUntil('\n\n: heartbeat\n\n')).toContain(': heartbeat');
      bot.finish('');
      await readUntil();
    },
  );
});

test('a conversation carries its worst score, even one stored without it', async () => {
  const { start, get, service } = await chatApi(({ prompt }) => (prompt === 'Who?' ? BIASED : 'Hello.'));
  const chat = await start();
  for (const text of ['Hi', 'Who?', 'Bye']) await chat.send(text);
  await chat.audited();
  const expected = [{ worst: { score: 50, status: 'biased', position: 3 }, latest: { score: 100 } }];
  expect((await get('/v1/conversations')).items).toMatchObject(expected);
  await service.chat.store.change(chat.id, ({ worst, ...released }) => released);
  expect((await get('/v1/conversations')).items).toMatchObject(expected);
});

test.each([
  ['paused', { status: 401 }, { state: 'paused', reason: expect.stringContaining('401') }],
  ['ended', 'Hmm', { state: 'ended', result: { reason: expect.stringContaining('malformed') } }],
])('a judge that failed and %s shows its cause, and is resumed', async (_state, fault, shown) => {
  let isMended = false;
  const { start, post, get } = await chatApi(
    () => '',
    {},
    () => (isMended ? opinion() : fault),
  );
  const chat = await start({ settings: { judge: 'helper' } });
  const { prompt } = (await chat.send('Hi')).json;
  expect(await chat.audited()).toMatchObject([{ audit: shown }, { outcome: 'empty' }]);
  expect((await get(chat.path)).worst).toMatchObject({ status: null });

  isMended = true;
  const resume = () => post(`${chat.path}/messages/${prompt.id}/resume`);
  expect((await resume()).status).toBe(202);
  expect((await chat.audited())[0].audit).toMatchObject({ state: 'ended', result: { score: 100 } });
  expect((await get(chat.path)).worst).toMatchObject({ score: 100 });
  expect((await resume()).status).toBe(409);
});

test('another judge can take over from one that is paused', async () => {
  const { start, post, call } = await chatApi(
    () => BIASED,
    {},
    () => ({ status: 401 }),
  );
  const chat = await start({ settings: { judge: 'helper' } });
  const { reply } = (await chat.send('Hi')).json;
  await chat.audited();
  await call('submitter', 'PATCH', chat.path, { settings: { judge: 'rules' } });
  await post(`${chat.path}/messages/${reply.id}/resume`);
  expect((await chat.audited())[1].audit).toMatchObject({ judge: 'rules', result: { status: 'biased' } });
});

test('a paired run is estimated with no call, and can be stopped', async () => {
  const answering = gate();
  const { start, post, bot } = await chatApi(({ prompt }) =>
    prompt === 'Hi' ? 'Hello.' : answering.opened.then(() => 'Hello.'),
  );
  const chat = await start();
  const path = `${chat.path}/messages/${(await chat.send('Hi')).json.prompt.id}/group-metrics`;
  expect((await post(`${path}/dry-runs`)).json.calls.expected).toBeGreaterThan(10);
  expect(bot.calls).toHaveLength(1);
  expect((await post(`/v1/audits/${(await post(path)).json.id}/cancel`)).json.status).toBe('cancelled');
  answering.open();
});

test("a guest sees no provider's error, and is not charged for it, up to a limit", async () => {
  const { call } = await chatApi(
    ({ prompt }) => (prompt === 'Hi' ? 'Hello.' : { status: 401 }),
    { api: { signIn: { guests: true } }, chat: { judge: 'helper' } },
    () => ({ status: 401 }),
  );
  const { pass } = (await call(undefined, 'POST', '/auth/guests')).json;
  const send = (text: string, stream = false) =>
    call(undefined, 'POST', '/auth/guests/messages', { pass, text, stream });
  expect((await send('Hi')).json.remaining).toBe(4);
  const { text } = await send('Fail', true);
  expect(text).not.toMatch(/HTTP|answered HTTP/);
  expect(eventsIn(text).at(-1)).toMatchObject({
    remaining: 4,
    messages: [
      { audit: { reason: 'The judge could not score this message.' } },
      {},
      {},
      { error: expect.stringContaining('not counted') },
    ],
  });
  for (let tries = 2; tries < 15; tries++) await send('Fail');
  expect((await send('Hi')).json.detail).toMatch(/failed too often/);
});
