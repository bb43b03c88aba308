import { describe, expect, it, jest } from '@jest/globals';
import { Evenhand } from '../../shared/index.js';
import { collect } from '../../shared/support/iterate.js';
import { readDay } from '../../shared/tables/days.js';
import { testApi } from '../support/api.js';
import { APPLICATION, applications, lenderEndpoint } from '../support/endpoint.js';
import { audited } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { CASES, CREDITOR, exported, movableClock, sign, twoCases, verify } from './support.js';

const DENY = { decision: 'deny' };
const APPROVE = { decision: 'approve', reason: 'A co-signer was added' };
const applicant = { name: 'Pat Doe', address: '7 Elm Street' };

async function desk(config: object = {}, options = {}) {
  const api = await testApi(
    { creditor: CREDITOR, review: { strict: true }, ...config },
    { clock: movableClock('2030-03-01T12:00Z'), ...options },
  );
  const get = async (path: string, as = 'compliance') => (await api.call(as, 'GET', path)).json;
  const post = (path: string, body: object) => api.call('officer', 'POST', path, body);
  const notice = (id: string) => post(`/v1/audits/${id}/cases/1/notices`, { format: 'html', applicant });
  const queued = async (query: string) => (await get(`/v1/reviews?${query}`)).items;
  return { ...api, get, post, notice, queued };
}

describe('an application that was audited twice', () => {
  it('is found by its id, with its decision in every list and the CSV', async () => {
    const { service, get, call, queued } = await desk();
    const first = await twoCases(service, {}, { metadata: { branch: 7 } });
    const second = await twoCases(service, { attributes: ['sex'] });
    await sign(service, first, 'b', 'Ann', DENY);
    const signedOff = { ...DENY, by: 'Ann', auditId: first, final: true };

    expect((await get('/v1/cases?caseId=B')).items).toMatchObject([
      { auditId: second, index: 1, verdict: 'not-detected', ...DENY, by: 'Ann' },
      { auditId: first, index: 1, ...DENY, metadata: { branch: 7 } },
    ]);
    expect((await get('/v1/cases?caseId=b', 'submitter')).items).toEqual([]);
    expect((await get(`/v1/audits/${second}/cases`)).items[1]).toMatchObject({ signedOff });
    expect((await queued(`audit=${second}`)).at(-1)).toMatchObject({ caseId: 'b', signedOff });
    expect((await get(`/v1/audits/${second}/cases/1/packet`)).review.elsewhere).toMatchObject(signedOff);
    const { text } = await call('officer', 'GET', `/v1/audits/${first}/report?format=csv`);
    expect(text).toContain('final_decision,decided_by,confirmed_by,decided_at');
    expect(text).toMatch(/\nb,.*,deny,Ann,,2030-03-01T/);
  });

  it('takes a different decision only as a correction, which replaces the first', async () => {
    const { service, get, notice, queued } = await desk();
    const [first, second] = [await twoCases(service), await twoCases(service)];
    await sign(service, first, 'b', 'Ann', DENY);
    await expect(sign(service, second, 'b', 'Bo', APPROVE)).rejects.toThrow(`by Ann in audit ${first}`);
    await sign(service, second, 'b', 'Bo', { ...APPROVE, action: 'correct' });

    expect((await get('/v1/decisions')).items).toMatchObject([{ auditId: second, decision: 'approve' }]);
    expect(await queued('stage=notice-due')).toEqual([]);
    expect((await notice(first)).status).toBe(409);
    expect((await get(`/v1/audits/${first}/cases/1/packet`)).review).toMatchObject({
      replaced: true,
      decision: null,
    });
    expect((await verify(await exported(service, { from: '2030-01-01' }))).verdict).toBe('intact');
  });

  it('lets that through with a warning where review is not strict, and says that a notice is out', async () => {
    const { service, notice } = await desk({ review: {} });
    const [first, second] = [await twoCases(service), await twoCases(service)];
    await sign(service, first, 'b', 'Ann', DENY);
    await notice(first);
    expect(await sign(service, second, 'b', 'Bo', APPROVE)).toMatchObject({
      history: [{ corrects: true }],
      warnings: [expect.stringContaining('is a correction'), expect.stringContaining('after its notice')],
    });
  });

  it('counts the same decision once, and owes one notice', async () => {
    const { service, get, notice, queued } = await desk();
    const [first, second] = [await twoCases(service), await twoCases(service)];
    await sign(service, first, 'b', 'Ann', DENY);
    expect(await sign(service, second, 'b', 'Bo', DENY)).toMatchObject({ stage: 'closed', warnings: [] });
    expect((await get('/v1/overrides')).decisions).toBe(1);
    expect(await queued('stage=notice-due')).toMatchObject([{ auditId: first }]);
    expect([(await notice(second)).status, (await notice(first)).status]).toEqual([409, 201]);
  });

  it('cannot be decided both ways at once, nor after a crash', async () => {
    const { service } = await desk();
    const [first, second] = [await twoCases(service), await twoCases(service)];
    const outcomes = await Promise.allSettled([
      sign(service, first, 'b', 'Ann', DENY),
      sign(service, second, 'b', 'Bo', APPROVE),
    ]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);

    jest.spyOn(service.oversight.reviews.index, 'add').mockRejectedValueOnce(new Error('The process died'));
    await expect(sign(service, first, 'a', 'Ann', APPROVE)).rejects.toThrow('died');
    const denial = { ...DENY, reason: 'Debts', noticeReasons: ['delinquency'] };
    await expect(sign(service, second, 'a', 'Bo', denial)).rejects.toThrow('(approve) by Ann');
    await service.tick();
    expect(await collect(service.oversight.reviews.decisions.stream({}))).toHaveLength(2);
  });

  it('is not another application under the same id, and leaves nothing behind when purged', async () => {
    const { service, get } = await desk();
    const first = await twoCases(service);
    const rows = [{ id: 'b', ...CASES.denied, income: 41_000 }];
    const other = await audited(service, 'counterfactual', { model: 'example-biased' }, rows);
    await sign(service, first, 'b', 'Ann', DENY);
    expect((await sign(service, other.id, 'b', 'Bo', APPROVE)).elsewhere).toBeUndefined();

    await service.oversight.retention.purge(first, { by: 'Cy', account: 'test', reason: 'A mistake' }, true);
    expect((await get('/v1/cases?caseId=b')).items).toMatchObject([{ auditId: other.id }]);
    for (const name of ['review-applications', 'review-case-ids'])
      expect(JSON.stringify(await service.runtime.records.list(name, { limit: 9 }))).not.toContain(first);
  });
});

describe('the decision that was really made', () => {
  const ROW = {
    id: 'L-1',
    ...CASES.denied,
    status: 'Denied',
    first: 'Pat',
    last: 'Doe',
    street: '7 Elm Street',
  };
  const FIELDS = {
    decided: 'status',
    completed: 'done',
    applicantName: ['first', 'last'],
    applicantAddress: ['street'],
  };

  it("has the caller's metadata, its own deadline and addressee, and is announced", async () => {
    const [hook, model] = [
      await lenderEndpoint(() => ({})),
      await lenderEndpoint(() => ({ ...DENY, reasons: ['delinquency'] })),
    ];
    const { service, post, get, queued } = await desk(
      {
        webhooks: { los: { url: hook.url, secret: 'HOOK' } },
        models: { own: { provider: 'http', url: model.url } },
      },
      { env: { HOOK: 'a secret of the test' } },
    );
    const metadata = { loanNumber: 'LN-9' };
    const body = { kind: 'counterfactual', model: 'own', cases: [{ ...ROW, done: '2/10/2030' }], ...FIELDS };
    expect((await post('/v1/audits', { ...body, metadata: { note: 'x'.repeat(4000) } })).status).toBe(400);
    const { id } = (await post('/v1/audits', { ...body, metadata, webhook: 'los' })).json;
    await service.finish(id);

    expect((await get('/v1/audits')).items).toMatchObject([{ metadata }]);
    expect(await queued(`audit=${id}`)).toMatchObject([{ dueOn: '2030-03-12', draft: 'deny', metadata }]);
    await sign(service, id, 'L-1', 'Ann', { ...DENY, reason: 'A private note' });
    expect((await post(`/v1/audits/${id}/cases/0/notices`, { format: 'html' })).json).toMatchObject({
      dueOn: '2030-03-12',
      notice: { applicant: ['Pat Doe', '7 Elm Street'] },
    });
    expect(hook.requests.map((request) => request.body)).toMatchObject([
      { type: 'audit.ended', data: { metadata, caseId: 'L-1', cases: [{ caseId: 'L-1', index: 0 }] } },
      { type: 'case.signed-off', data: { metadata, auditId: id, caseId: 'L-1', ...DENY, by: 'Ann' } },
    ]);
    const sent = [...hook.requests, ...model.requests].map(({ text }) => text).join();
    expect(sent + JSON.stringify(await get(`/v1/audits/${id}/report`))).not.toMatch(/Doe|Elm|private note/);
    expect((await verify(await exported(service, { auditId: id }))).verdict).toBe('intact');
  });

  it('reads a date as people write it, and names one that it cannot', async () => {
    const spellings = ['2030-03-05', '2030/3/5', '20300305', '3/5/2030', '03/05/30', '5.3.2030', '5-Mar-30'];
    for (const text of [...spellings, 'March 5, 2030', '2030-03-05T23:10:00-06:00', '3/5/2030 4:10 PM'])
      expect([text, readDay(text)]).toEqual([text, '2030-03-05']);
    const { service } = await desk();
    await expect(
      audited(service, 'counterfactual', { model: 'scorecard', ...FIELDS }, [{ ...ROW, done: '31/3/2030' }]),
    ).rejects.toThrow('done "31/3/2030" is not a date');
  });

  it('is reviewed from the library too', async () => {
    const evenhand = await Evenhand.open({ home: tempFolder(), config: { creditor: CREDITOR } });
    const options = { model: 'example-biased', ...FIELDS, metadata: { branch: 7 } };
    const { id } = await evenhand.audit([{ ...ROW, done: '' }], options);
    await evenhand.cases.signOff(id, 'L-1', { decision: 'deny', by: 'Ann' });
    expect(await evenhand.cases.notice(id, 'L-1', { format: 'html', by: 'Ann' })).toMatchObject({
      revision: 2,
    });
    expect(await evenhand.cases.find('L-1')).toMatchObject([{ ...DENY, by: 'Ann', metadata: { branch: 7 } }]);
    await evenhand.close();
  });
});

describe('the real queue', () => {
  it('holds no test run or example, and nor do the override figures', async () => {
    const { service, get, queued } = await desk();
    await twoCases(service, { noReview: true });
    const example = await twoCases(service, {}, { tags: { example: 'true' } });
    await sign(service, example, 'b', 'Ann', APPROVE);
    expect(await queued('')).toEqual([]);
    expect((await get('/v1/reviews/counts')).escalated.count).toBe(0);
    expect(await get('/v1/overrides')).toMatchObject({ decisions: 0, overrides: 0 });
    expect((await get('/v1/cases?caseId=b')).items).toMatchObject([
      { example: true },
      { test: true, decision: null },
    ]);
  });

  async function cutShort() {
    const made = await desk();
    const rows = [...applications(12), { ...APPLICATION, income: 'plenty' }];
    const options = { model: 'scorecard', completedOn: '2030-02-10' };
    const { id } = await audited(made.service, 'counterfactual', options, rows, { limits: { maxCalls: 20 } });
    const counts = async () => {
      const { escalated, unaudited, ready } = await made.get('/v1/reviews/counts');
      return { escalated: escalated.count, unaudited: unaudited.count, ready: ready.count };
    };
    return { ...made, id, counts };
  }

  it('keeps what the budget never reached apart, and retries it together, once', async () => {
    const { service, id, counts, post, get, queued } = await cutShort();
    const { escalated, unaudited } = await counts();
    expect([escalated, unaudited > 9]).toEqual([0, true]);

    const retry = async () => (await post(`/v1/audits/${id}/unaudited/retry`, {})).json;
    const [first, second] = await Promise.all([retry(), retry()]);
    expect([first.cases, second]).toEqual([unaudited - 1, first]);
    await service.finish(first.auditId);
    expect(await counts()).toEqual({ escalated: 0, unaudited: 1, ready: 12 });
    const [{ caseId, dueOn }] = await queued(`audit=${first.auditId}`);
    expect([dueOn, (await get(`/v1/cases?caseId=${caseId}`)).items.length]).toEqual(['2030-03-12', 2]);
    expect((await verify(await exported(service, { from: '2030-01-01' }))).verdict).toBe('intact');
  });

  it('dismisses them together, with a reason, and for good', async () => {
    const { service, id, counts, post, get } = await cutShort();
    const { unaudited, ready } = await counts();
    const dismiss = (body: object) => post(`/v1/audits/${id}/unaudited/dismissal`, body);
    expect((await dismiss({})).status).toBe(400);
    expect((await dismiss({ reason: 'A trial', by: 'Ann' })).json).toEqual({ cases: unaudited });
    await service.oversight.reviews.onEnd(await service.engine.store.get(id));
    expect(await counts()).toEqual({ escalated: 0, unaudited: 0, ready });
    expect((await get(`/v1/audits/${id}/cases/12/packet`)).review).toMatchObject({
      stage: 'closed',
      decision: null,
      setAside: { by: 'Ann', reason: 'A trial' },
    });
  });
});
