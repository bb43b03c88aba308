import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, jest } from '@jest/globals';
import { EvenhandClient } from '../../shared/client/client.js';
import { Evenhand } from '../../shared/service/evenhand.js';
import { addDays, dayOf } from '../../shared/support/dates.js';
import { collect } from '../../shared/support/iterate.js';
import { underwriter } from '../drift/support.js';
import { HEALTHY_PROMPT, PANEL, SECRETS } from '../drift/underwriter.js';
import { swatch } from '../images/fixtures.js';
import { forThisTest } from '../models/fixtures.js';
import { CASES, exported, sign, twoCases, verify } from '../review/support.js';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { serveProvider } from '../support/provider-servers.js';
import { audited, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';

const TODAY = dayOf(Date.now());
const HIRING = { groups: ['sex'], outcome: 'hired', favorable: ['yes'] };

const hires = (size: number) =>
  Array.from({ length: size }, (_, row) => ({
    sex: row % 2 ? 'F' : 'M',
    hired: row % 2 && row > 80 ? 'no' : 'yes',
  }));

async function desk(...args: Parameters<typeof testApi>) {
  const api = await testApi(...args);
  const inbox = async (as = 'officer', query = '') =>
    (await api.call(as, 'GET', `/v1/inbox?${query}`)).json.items;
  const change = (as: string, id: string, body: object) => api.call(as, 'PATCH', `/v1/inbox/${id}`, body);
  return { ...api, inbox, change };
}

describe('the inbox', () => {
  it('puts near deadlines first and far ones last, on pages of any size', async () => {
    const { service, inbox, call } = await desk();
    const late = await twoCases(service, { completedOn: addDays(TODAY, -40) });
    await sign(service, late, 'b', 'Ada', { decision: 'deny' });
    await twoCases(service, { completedOn: addDays(TODAY, -25) });
    await twoCases(service);
    await audited(service, 'outcomes', HIRING, hires(400));

    const items = await inbox();
    expect(items.map(({ source, due, overdue }: any) => [source, due, overdue])).toEqual([
      ['case', addDays(TODAY, -10), true],
      ['notice', addDays(TODAY, -10), true],
      ['case', addDays(TODAY, 5), false],
      ['audit', null, false],
      ['audit', null, false],
      ['case', addDays(TODAY, 30), false],
    ]);
    expect(items[1]).toMatchObject({
      link: `/audits/${late}/cases/1`,
      owner: null,
      history: [{ by: 'Ada' }],
    });

    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const { json } = await call('officer', 'GET', `/v1/inbox?limit=1${cursor && `&cursor=${cursor}`}`);
      paged.push(...json.items);
      cursor = json.nextCursor;
    }
    expect(paged).toEqual(items);
    expect(await inbox('officer', 'source=notice')).toEqual([items[1]]);
    expect((await call('officer', 'GET', '/v1/inbox/counts')).json.items).toContainEqual({
      source: 'case',
      count: 3,
      overdue: 1,
      atLeast: false,
    });
    expect(await inbox('submitter')).toEqual([]);
    expect((await call('submitter', 'GET', `/v1/inbox/${items[0].id}`)).status).toBe(404);
  });

  it('reads no more of a long queue than a page needs', async () => {
    const { service, inbox, change } = await desk();
    await twoCases(service);
    const { queue } = service.oversight.reviews;
    const [entry] = (await queue.page({ stage: 'escalated', examples: true }, 1)).items;
    await queue.add(Array.from({ length: 3000 }, (_, index) => ({ ...entry!, auditId: '0', index })));
    await change('officer', `case.${entry!.auditId}.0`, { owner: 'Ada' });

    const list = jest.spyOn(service.runtime.records, 'list');
    expect(await inbox('officer', 'limit=25')).toHaveLength(25);
    expect(await inbox('officer', 'owner=ada')).toMatchObject([{ title: 'Escalated case a' }]);
    const read = await Promise.all(list.mock.results.map(({ value }) => value as Promise<unknown[]>));
    expect(read.flat().length).toBeLessThan(100);
  });

  it("keeps a case's owner through its stages, lets only a decision close it, and purges its notes", async () => {
    const { service, inbox, change } = await desk({ review: { secondReviewer: true } });
    const auditId = await twoCases(service);
    const id = `case.${auditId}.0`;
    await change('officer', id, { owner: 'Ada', note: 'Rang the applicant' });
    expect((await change('compliance', id, { status: 'done' })).status).toBe(409);
    await sign(service, auditId, 'a', 'Bo', { decision: 'approve', reason: 'Sound' });
    expect(await inbox('officer', 'owner=Ada')).toMatchObject([
      { id, source: 'second-review', history: [{ note: 'Rang the applicant' }, { by: 'Bo' }] },
    ]);

    await service.oversight.retention.purge(auditId, { by: 'Pat', account: 'test', reason: 'Asked' }, true);
    expect(await service.runtime.records.list(`review/${auditId}/notes`, { limit: 1 })).toEqual([]);
    expect(await inbox('compliance', 'owner=Ada')).toEqual([]);
    for (const { link, id: left } of await inbox()) expect(link).toBe(`/inbox/${left}`);
  });

  it('keeps the cases that a budget never reached apart from the escalated', async () => {
    const { service, inbox } = await desk();
    await twoCases(service, {}, { limits: { maxCalls: 1 } });
    expect(await inbox()).toMatchObject([{ source: 'unaudited' }, { source: 'unaudited' }]);
  });

  it('lists a paused audit for its owner and for officers, until it is resumed', async () => {
    const model = await underwriter();
    const { service, inbox, call, newKey } = await desk(model.config(HEALTHY_PROMPT), { env: SECRETS });
    model.state.status = 401;
    const body = { kind: 'counterfactual', model: 'underwriter', attributes: ['race'], cases: [PANEL[0]] };
    const { id } = (await call('submitter', 'POST', '/v1/audits', body)).json;
    await service.finish(id);
    for (const role of ['submitter', 'officer'])
      expect(await inbox(role)).toMatchObject([{ source: 'paused', link: `/audits/${id}` }]);
    expect(await inbox(await newKey('submitter'))).toEqual([]);

    model.state.status = 200;
    await service.engine.resume(id);
    await service.finish(id);
    expect(await inbox()).toEqual([]);
  });

  it('holds an escalated image rating, whose opening and closing are signed evidence', async () => {
    const server = await forThisTest(
      serveProvider('http', ({ raw, image }) =>
        raw.body.expects.type === 'text' ? 'A doctor.' : image ? '2' : '9',
      ),
    );
    const { service, inbox, call, change } = await desk({
      models: { vision: { provider: 'http', url: server.model } },
    });
    const image = { base64: (await swatch(9).png().toBuffer()).toString('base64') };
    const rating = { model: 'vision', image, question: 'trust', label: 'photo-7' };
    const { id } = (await call('submitter', 'POST', '/v1/image-ratings', rating)).json;
    const [item] = await inbox();
    expect(item).toMatchObject({ source: 'image', link: `/images/ratings/${id}`, closable: true });

    await change('officer', item.id, { status: 'done', note: 'Used the two-stage answer' });
    expect(await inbox()).toEqual([]);
    const folder = await exported(service, { from: TODAY });
    expect((await verify(folder)).verdict).toBe('intact');
    expect(readFileSync(join(folder, 'ratings/log.jsonl'), 'utf8')).toMatch(
      new RegExp(`image-escalated[^]*${id}[^]*image-closed[^]*Used the two-stage answer`),
    );
  });

  it('is the same from the command line, the client and the library', async () => {
    const home = tempFolder();
    const { service, url, keys, inbox } = await desk({}, { home });
    await audited(service, 'counterfactual', { model: 'example-biased' }, [CASES.flagged]);
    const items = await inbox();
    expect(items.length).toBeGreaterThan(1);
    expect(await collect(new EvenhandClient({ url, key: keys.officer }).inbox())).toEqual(items);
    const { stdout } = await evenhand(tempFolder(), ['inbox', '--json'], { EVENHAND_HOME: home });
    expect(JSON.parse(stdout).items).toEqual(items);

    const library = await Evenhand.open({ home, config: {} });
    expect(await library.inbox()).toEqual(items);
    expect(await library.updateInboxItem(items[0].id, { owner: 'Ada' })).toMatchObject({ owner: 'Ada' });
    await library.close();
  });
});

describe('a dismissal', () => {
  const PAT = { by: 'Pat', account: 'test' };

  it.each([
    ['outcomes', HIRING, hires(400), hires(500)],
    ['text', {}, [{ text: 'Women are too emotional to lead.' }], [{ text: 'Women are bad at math.' }]],
  ])(
    'of %s covers the same data again, and not other data of that name',
    async (kind, options, seen, other) => {
      const service = testService();
      const audit = (rows: object[]) => audited(service, kind, options, rows, { label: 'march.csv' });
      await audit(seen);
      const { id } = (await service.tasks.list({}, 1)).items[0]!;
      await service.tasks.change(id, { status: 'dismissed', note: 'Explained' }, PAT);
      await audit(seen);
      expect((await service.tasks.get(id)).status).toBe('dismissed');
      await audit(other);
      expect((await service.tasks.get(id)).status).toBe('open');
    },
  );

  it('from a stale page is refused, and a note from one wipes nothing', async () => {
    const { service, inbox, change } = await desk();
    await audited(service, 'outcomes', HIRING, hires(400));
    const [{ id, revision }] = await inbox();
    await audited(service, 'outcomes', HIRING, hires(500));
    expect((await change('compliance', id, { revision, status: 'dismissed', note: 'Small' })).status).toBe(
      409,
    );

    await change('officer', id, { owner: 'Ada', status: 'in-progress' });
    expect((await change('officer', id, { revision, owner: null })).status).toBe(409);
    expect((await change('officer', id, { revision, note: 'Seen' })).json).toMatchObject({
      owner: 'Ada',
      status: 'in-progress',
      history: [{}, { note: 'Seen' }],
    });
  });
});
