import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { testApi } from '../support/api.js';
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
