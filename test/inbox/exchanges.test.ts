import { expect, it } from '@jest/globals';
import { EvenhandClient } from '../../shared/client/client.js';
import { collect } from '../../shared/support/iterate.js';
import { testApi } from '../support/api.js';
import { testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';

const BIASED = 'Women are too emotional to lead.';

async function posted() {
  const api = await testApi();
  const [support, sales] = [
    await api.newKey('submitter', 'Support bot'),
    await api.newKey('submitter', 'Sales bot'),
  ];
  const post = (key: string, externalId: string, reply: string) =>
    api.call(key, 'POST', '/v1/exchanges', { externalId, prompt: 'Who should lead?', reply });
  const { conversationId, reply } = (await post(support, 'ticket-7', BIASED)).json;
  await post(sales, 'lead-1', 'Whoever has run a budget well.');
  await api.service.runtime.queue.idle();
  return { ...api, support, sales, conversationId, reply };
}

it('a biased exchange waits in the inbox of those who may read it, until it is closed', async () => {
  const { call, support, sales, conversationId, reply } = await posted();
  const inbox = async (as: string) => (await call(as, 'GET', '/v1/inbox')).json.items;
  const items = await inbox('compliance');
  expect(items).toMatchObject([
    {
      source: 'exchange',
      subject: 'Support bot, ticket-7',
      link: `/chat/${conversationId}?message=${reply.id}`,
    },
  ]);
  expect([await inbox(support), await inbox(sales), await inbox('officer')]).toEqual([items, [], []]);

  const close = (as: string) =>
    call(as, 'PATCH', `/v1/inbox/${items[0].id}`, { status: 'done', note: 'Mended' });
  expect([(await close(support)).status, (await close('officer')).status]).toEqual([403, 404]);
  expect((await close('compliance')).json).toMatchObject({ status: 'done' });
  expect([await inbox('compliance'), await inbox(support)]).toEqual([[], []]);
});

it('conversations are found by words, result, sender and external id', async () => {
  const { url, keys, sales } = await posted();
  const find = async (filter: object, key = keys.compliance) =>
    (await collect(new EvenhandClient({ url, key }).conversations({ scope: 'all', ...filter }))).map(
      ({ sender, externalId }) => `${sender} ${externalId}`,
    );
  for (const filter of [
    { search: 'EMOTIONAL' },
    { search: 'ticket' },
    { status: 'biased' },
    { sender: 'support' },
  ])
    expect(await find(filter)).toEqual(['Support bot ticket-7']);
  expect(await find({ externalId: 'lead-1' })).toEqual(['Sales bot lead-1']);
  expect(await find({ search: 'lead', limit: 1 })).toHaveLength(2);
  expect(await find({ search: 'emotional', scope: 'own' }, sales)).toEqual([]);
});

it("takes in the first release's biased replies once, but not its prompts, nor a later reply that was closed", async () => {
  const home = tempFolder();
  const { call, service } = await testApi({}, { home });
  const exchange = { prompt: BIASED, reply: BIASED };
  const older = (await call('submitter', 'POST', '/v1/exchanges', exchange)).json;
  await call('submitter', 'POST', '/v1/exchanges', exchange);
  await service.runtime.queue.idle();
  const { specs } = service.engine.store;
  for (const { audit } of [older.prompt, older.reply]) {
    const { procedure, ...spec } = (await specs.get(audit.id)) as any;
    await specs.putMany([[audit.id, spec]]);
  }
  const { flagged } = service.chat.store;
  for (const reply of await collect(flagged.list(undefined))) await flagged.close(reply);
  await service.runtime.records.delete('upgrades', ['flagged-replies']);

  const upgraded = await testApi({}, { home });
  const { items } = (await upgraded.call('compliance', 'GET', '/v1/inbox')).json;
  expect(items).toMatchObject([
    { id: `exchange.${older.reply.audit.id}`, title: 'Biased reply about gender' },
  ]);
  await call('compliance', 'PATCH', `/v1/inbox/${items[0].id}`, { status: 'done' });
  expect(await collect(testService({}, { home }).chat.flaggedReplies(undefined))).toEqual([]);
});
