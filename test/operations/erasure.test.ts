import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { movableClock } from '../review/support.js';
import { testApi } from '../support/api.js';
import { testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { erasureJourney } from './erasure-journey.js';

async function localProduct() {
  const home = tempFolder();
  // A receiver that is down leaves its deliveries waiting in the store.
  const webhooks = {
    down: { url: 'http://127.0.0.1:1/', secret: 'UNSET', events: ['audit.ended' as const] },
  };
  const { service, call } = await testApi({ webhooks }, { home });
  return {
    service,
    async call(method: string, path: string, body?: unknown) {
      const { status, text, json } = await call('admin', method, path, body);
      if (status >= 300) throw new Error(`${method} ${path}: ${text}`);
      return json;
    },
    drain: () => service.runtime.queue.idle(),
    tick: () => service.tick(),
    contents: async () =>
      readdirSync(home, { recursive: true, withFileTypes: true }).map((entry): [string, Buffer] => {
        const path = join(entry.parentPath, entry.name);
        return [path, entry.isFile() ? readFileSync(path) : Buffer.alloc(0)];
      }),
  };
}

test('no byte of the data folder holds what was purged, while the server still runs', async () => {
  await erasureJourney(await localProduct());
}, 60_000);

test("a purge erases one message, and leaves the conversation's others", async () => {
  const { call, drain } = await localProduct();
  const { conversationId, prompt } = await call('POST', '/v1/exchanges', {
    prompt: 'I am Ann.',
    reply: 'Hello.',
  });
  await drain();
  await call('POST', `/v1/audits/${prompt.audit.id}/purge`, { reason: 'A test', early: true, by: 'Al' });
  const path = `/v1/conversations/${conversationId}`;
  expect((await call('GET', path)).title).toBe('(purged)');
  expect((await call('GET', `${path}/messages`)).items).toMatchObject([
    { text: '(purged)' },
    { text: 'Hello.' },
  ]);
});

test('expired uploads and guests cost one checkpoint each, however many they are', async () => {
  const clock = movableClock('2030-01-10');
  const { uploads, chat, runtime } = testService({}, { clock });
  for (const name of ['one', 'two', 'three']) {
    await uploads.open({ owner: 'test', name, bytes: 1 }, () => '');
    await chat.create('guest', { temporary: true });
  }
  const scrub = jest.spyOn(runtime.records, 'scrub');
  const sweep = () => Promise.all([uploads.removeExpired(), chat.sweep()]);
  await sweep();
  expect(scrub).not.toHaveBeenCalled();
  clock.set('2030-01-12');
  await sweep();
  expect(scrub).toHaveBeenCalledTimes(2);
  for (const name of ['uploads', 'conversations'])
    expect(await runtime.records.list(name, { limit: 1 })).toEqual([]);
});
