import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { describeManifest } from '../../cli/review/describe-manifest.js';
import { configSchema } from '../../shared/config/schema.js';
import { manifestIn } from '../../shared/evidence/export-files.js';
import { startOfDay } from '../../shared/support/dates.js';
import { testApi } from '../support/api.js';
import { APPLICATION, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { CREDITOR, exported, movableClock, sign, twoCases, verify } from './support.js';

const DENY = { decision: 'deny' };
const EVASIVE = { ...DENY, reason: 'Borrower seems evasive' };
const applicant = { name: 'Pat Doe', address: '7 Elm Street' };
const saying = (text: string) => expect.stringContaining(text);

async function desk(review: object, creditor = {}, time = '2030-03-01T12:00Z') {
  const api = await testApi(
    { creditor: { ...CREDITOR, ...creditor }, review },
    { clock: movableClock(time) },
  );
  const id = await twoCases(api.service);
  const poster =
    (route: string, always = {}) =>
    async (index: number, body: object, as = 'officer') => {
      const path = `/v1/audits/${id}/cases/${index}/${route}`;
      const { status, json } = await api.call(as, 'POST', path, { ...always, ...body });
      return { ...json, status };
    };
  const get = async (path: string) => (await api.call('compliance', 'GET', path)).json;
  return { ...api, id, get, signOff: poster('sign-offs'), notice: poster('notices', { format: 'html' }) };
}

describe('an internal reason', () => {
  it('is refused in place of reasons for the applicant, at a sign-off and at a correction', async () => {
    const { signOff } = await desk({ strict: true });
    expect(await signOff(0, EVASIVE)).toMatchObject({
      status: 400,
      detail: saying('reasons for the applicant'),
    });
    await signOff(0, { decision: 'approve', reason: 'Race decided it' });
    const correction = { ...DENY, action: 'correct', reason: 'Clicked the wrong button' };
    expect((await signOff(0, correction)).status).toBe(400);
    expect(await signOff(0, { ...correction, noticeReasons: ['unverifiable-income'] })).toMatchObject({
      noticeReasons: ['Unable to verify income'],
      warnings: [],
    });
  });

  it('is otherwise the fallback, with a warning, and never for the console', async () => {
    const { signOff, notice } = await desk({});
    expect((await signOff(0, { ...EVASIVE, strict: true })).status).toBe(400);
    expect(await signOff(0, EVASIVE)).toMatchObject({
      reasonsAreInternal: true,
      warnings: [saying('prints "Borrower seems evasive"')],
    });
    expect((await notice(0, { applicant, strict: true })).status).toBe(409);
    expect(await notice(0, { applicant })).toMatchObject({
      reasons: [EVASIVE.reason],
      warnings: [saying('internal one')],
    });
  });
});

it("keeps a counteroffer's other terms through a correction, and refuses a stale confirmation", async () => {
  const { signOff, newKey } = await desk({ strict: true, secondReviewer: true });
  const counter = { decision: 'counteroffer', reason: 'A smaller loan works' };
  const offer = { amount: 120_000, rate: 6.5, terms: 'A co-signer' };
  await signOff(1, { ...counter, offer, noticeReasons: ['insufficient-income'] });
  const correct = (change: object) => signOff(1, { ...counter, action: 'correct', offer: change });
  expect(await correct({ rate: 6.25 })).toMatchObject({
    offer: { ...offer, rate: 6.25 },
    history: [{ offer }, { offer: { rate: 6.25 } }],
  });
  expect((await correct({ terms: null })).offer).toEqual({ amount: 120_000, rate: 6.25 });

  const [confirm, other] = [{ decision: 'counteroffer', action: 'confirm' }, await newKey('officer', 'Bo')];
  expect((await signOff(1, { ...confirm, revision: 1 }, other)).status).toBe(409);
  expect(await signOff(1, { ...confirm, revision: 3 }, other)).toMatchObject({ dueOn: '2030-03-31' });
});

describe('a notice', () => {
  it('needs a name and an address, is issued once, and can be reissued on the record', async () => {
    const { service, id, signOff, notice, get } = await desk({ strict: true });
    await signOff(1, DENY);
    expect(await notice(1, { preview: true })).toMatchObject({ warnings: [saying('name and address')] });
    expect(await notice(1, { applicant: { name: 'Pat' } })).toMatchObject({
      status: 400,
      detail: saying('address'),
    });
    expect((await notice(1, { applicant, reissue: 'None yet' })).status).toBe(409);

    const both = await Promise.all(['officer', 'compliance'].map((as) => notice(1, { applicant }, as)));
    expect(both.map(({ status }) => status).sort()).toEqual([201, 409]);
    const mended = { applicant: { name: 'Pat Roe' }, reissue: 'A typo' };
    expect(await notice(1, { ...mended, revision: 2 })).toMatchObject({
      revision: 3,
      notice: { applicant: ['Pat Roe', '7 Elm Street'] },
    });
    expect((await notice(1, { ...mended, revision: 2 }, 'compliance')).status).toBe(409);
    expect((await get(`/v1/audits/${id}/cases/1/packet`)).review.history[2].reissue).toBe('A typo');

    const corrected = await signOff(1, { decision: 'approve', action: 'correct', reason: 'New income' });
    expect(corrected.warnings).toEqual([saying('corrected after its notice of 2030-03-01')]);
    const folder = await exported(service, { auditId: id });
    expect(readFileSync(join(folder, id, 'log.jsonl'), 'utf8')).toContain('A typo');
    expect((await verify(folder)).verdict).toBe('intact');
  });

  it('is only warned of where review is not strict', async () => {
    const { signOff, notice } = await desk({});
    await signOff(1, DENY);
    expect(await notice(1, {})).toMatchObject({ status: 201, warnings: [saying('name and address')] });
    expect(await notice(1, { applicant })).toMatchObject({
      revision: 3,
      warnings: [saying('already issued')],
    });
  });

  it('says in the packet which details of the creditor are missing', async () => {
    const { id, get } = await desk({}, { address: undefined });
    expect((await get(`/v1/audits/${id}/cases/1/packet`)).creditorGaps.always).toEqual([
      { setting: 'creditor.address', words: "the creditor's address" },
    ]);
  });
});

describe("the creditor's time zone", () => {
  it('dates notices, deadlines and periods on a US evening', async () => {
    const { service, signOff, notice, get } = await desk(
      {},
      { timeZone: 'America/Chicago' },
      '2030-03-02T03:00Z',
    );
    expect((await signOff(1, { ...DENY, completedOn: '2030-03-02' })).detail).toContain('in the future');
    await signOff(1, DENY);
    expect((await notice(1, { applicant })).notice).toMatchObject({
      date: '2030-03-01',
      dueOn: '2030-03-31',
    });
    expect((await get('/v1/calendar')).today).toBe('2030-03-01');
    expect((await get('/v1/decisions?from=2030-03-01&to=2030-03-01')).items).toHaveLength(1);
    expect((await get('/v1/decisions?from=2030-03-02')).items).toEqual([]);
    expect(await verify(await exported(service, { from: '2030-03-01', to: '2030-03-01' }))).toMatchObject({
      verdict: 'intact',
      manifest: { timeZone: 'America/Chicago' },
    });
    await expect(exported(service, { from: '2030-03-02' })).rejects.toThrow('No audit was started');
  });

  it('follows summer time and odd offsets, and must be a real zone', () => {
    const start = (zone: string, day: string) => new Date(startOfDay(zone, day)).toISOString();
    expect(start('America/Chicago', '2030-07-01')).toBe('2030-07-01T05:00:00.000Z');
    expect(start('Asia/Kathmandu', '2030-07-01')).toBe('2030-06-30T18:15:00.000Z');
    expect(() => configSchema.parse({ creditor: { timeZone: 'Central' } })).toThrow('America/Chicago');
  });
});

it('records who authenticated, and takes two people for two reviews', async () => {
  const { service, signOff, call } = await desk({ secondReviewer: true });
  const { accounts } = service;
  const person = { email: 'ann@bank.example', name: 'Ann', role: 'admin' } as const;
  const { token } = await accounts.invitations.invite(person, { id: 'test', name: 'test', role: 'admin' });
  const password = 'a long enough password';
  const ann = (await call(undefined, 'POST', '/auth/acceptances', { token, password })).json.token;
  const keyOfAnn = async (name: string) =>
    (await call(ann, 'POST', '/v1/keys', { role: 'officer', name })).json.key;
  const [approve, confirm] = [
    { decision: 'approve', reason: 'Verified', by: 'Bo' },
    { decision: 'approve', action: 'confirm', by: 'Cy' },
  ];

  expect((await signOff(0, { ...approve, strict: true }, ann)).status).toBe(403);
  expect(await signOff(0, approve, ann)).toMatchObject({
    history: [{ by: 'Ann' }],
    warnings: [saying('signed in as Ann')],
  });
  const lending = await keyOfAnn('Lending system');
  expect((await signOff(0, confirm, lending)).status).toBe(409);
  expect((await signOff(0, confirm)).decision).toBe('approve');

  expect((await signOff(1, approve, lending)).history).toMatchObject([
    { by: 'Bo', accountName: 'Lending system' },
  ]);
  const spare = await keyOfAnn('Spare');
  expect((await signOff(1, { ...confirm, strict: true }, spare)).status).toBe(409);
  expect((await signOff(1, confirm, spare)).warnings).toEqual([saying('One person made the keys')]);
});

it('names the unfinished audits that an export leaves out', async () => {
  const { service } = await desk({});
  const model = await lenderEndpoint((_, { response }) => void response.writeHead(401).end());
  const { id } = await audited(service, 'counterfactual', { model: model.url }, [APPLICATION]);
  const manifest = manifestIn(await service.oversight.signManifest({ from: '2030-01-01', redacted: false }));
  expect(describeManifest(manifest)).toContain(`Left out: 1 audit that had not ended: ${id}.`);
});

it("links the cases that the first release stored, and brings its counteroffers' deadlines forward", async () => {
  const open = { home: tempFolder(), clock: movableClock('2030-03-01T12:00Z') };
  const older = testService({}, open);
  const id = await twoCases(older);
  await sign(older, id, 'b', 'Ann', {
    decision: 'counteroffer',
    reason: 'Too large',
    offer: { amount: 9000 },
  });
  const { queue } = older.oversight.reviews;
  const [due] = (await queue.page({ stage: 'notice-due', examples: false }, 1)).items;
  await queue.move([due], { ...due, dueOn: '2030-05-30', application: undefined });
  const { procedure, timeZone, ...spec } = (await older.engine.store.specs.get(id)) as any;
  await older.engine.store.specs.putMany([[id, spec]]);
  const { records } = older.runtime;
  for (const name of ['review-applications', 'review-case-ids', 'upgrades'])
    await records.delete(
      name,
      (await records.list(name, { limit: 9 })).map(({ key }) => key),
    );

  const { service, call } = await testApi({ review: { strict: true } }, open);
  expect((await call('officer', 'GET', '/v1/reviews?stage=notice-due')).json.items).toMatchObject([
    { dueOn: '2030-03-31' },
  ]);
  expect((await call('officer', 'GET', '/v1/cases?caseId=b')).json.items).toMatchObject([{ by: 'Ann' }]);
  await expect(sign(service, await twoCases(service), 'b', 'Bo', DENY)).rejects.toThrow('is a correction');
});
