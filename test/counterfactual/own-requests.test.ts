import { describe, expect, test } from '@jest/globals';
import { driftService } from '../drift/support.js';
import { CREDITOR, exported, sign, verify } from '../review/support.js';
import { testApi } from '../support/api.js';
import { APPLICATION, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { tempFile } from '../support/temp.js';
import { asLos, CASES, requests, riskModel } from './own-system.js';

const audit = (config: any, input: any, options = {}) =>
  audited(testService(config), 'counterfactual', { model: 'los', ...options }, input);

const spots = (report: any, blocking: boolean) =>
  report.blindSpots
    .filter((it) => it.blocking === blocking)
    .map(({ text }) => text)
    .join('\n');

describe('documents', () => {
  const LINE =
    '{"z": 1.0, "2024": [1e2, null], "loan": {"number": 12345678901234567890}, "borrower": {"race": 5, "n": "\\u00e9"}, ' +
    '"coBorrowers": [{"race": "2"}, {"race": 5}], "7": {}}';
  const cases = { id: 'loan.number', attributes: { race: CASES.attributes.race } };
  const withRace = (code: number) => LINE.replace(/(?<="race": "?)\d/g, String(code));

  test.each([
    ['a line', () => tempFile('a.jsonl', `${LINE}\r\n`)],
    ['a list', () => tempFile('a.json', `[\n  ${LINE.replace('{', '{\n    ')},\n]`)],
    ['a wrapped list', () => tempFile('a.json', `{"count": 1, "items": [${LINE}]}`)],
    ['JSON text among rows', () => [LINE]],
  ])('%s goes out byte for byte, but for the listed places', async (_name, input) => {
    const { url, requests: sent } = await lenderEndpoint(() => approveIf(true));
    const report = await audit(asLos(url, { cases, reply: undefined }), input());
    expect(sent.map(({ text }) => text).sort()).toEqual([LINE, ...[5, 3, 2].map(withRace)].sort());
    expect(report.cases[0].id).toBe('12345678901234567890');
  });

  test("a table's columns are the keys, each in one type", async () => {
    const { url, requests: sent } = await lenderEndpoint(() => approveIf(true));
    const file = tempFile(
      'a.csv',
      'zip;dti;own;RACE_CD\n02134;40,5;TRUE;5\n60614;;false;3\n60615;41,5;false;3\n',
    );
    const race = { at: 'RACE_CD', values: { White: 5, Black: 3 } };
    await audit(asLos(url, { cases: { attributes: { race } }, reply: undefined }), file);
    expect(sent.map(({ text }) => text)).toEqual(
      expect.arrayContaining([
        '{"zip":"02134","dti":40.5,"own":true,"RACE_CD":3}',
        '{"zip":"60614","dti":null,"own":false,"RACE_CD":5}',
      ]),
    );
  });

  test('a request template wraps the document, and a place that is left out is added', async () => {
    const { url, requests: sent } = await lenderEndpoint(() => approveIf(true));
    const request = { ref: '{{reference}}', inputs: ['{{application}}'], z: '{{application.z}}' };
    await audit(asLos(url, { cases: { attributes: cases.attributes }, request, reply: undefined }), [
      LINE,
      '{"z":2.50,"borrower":{}}',
    ]);
    const bodies = sent.map(({ text }) => text.replace(/"ref":"\w+",/, ''));
    expect(bodies).toContain(`{"inputs":[${LINE}],"z":1.0}`);
    expect(bodies).toContain('{"inputs":[{"z":2.50,"borrower":{"race": 3}}],"z":2.50}');
  });

  test('a name is replaced in its parts and in free text, with pronouns and titles', async () => {
    const { url, requests: sent } = await lenderEndpoint(() => approveIf(true));
    const name = { at: ['borrower.name', 'spouse'], alsoIn: ['notes', 'email'] };
    const document = {
      borrower: { name: { title: 'Mr.', first: 'Will', middle: 'Tyrone', last: 'Smith' } },
      spouse: 'JONES, ANN',
      email: 'will.smith@mail.example',
      notes: [
        "Mr. Smith's pay is his own. He will repay, Will T. Smith says; we told him to ask Ann, Mr. Lee and Smithfield.",
      ],
    };
    await audit(asLos(url, { cases: { attributes: { name } }, reply: undefined }), [document]);
    expect(sent.map(({ body }) => body)).toContainEqual({
      borrower: { name: { title: 'Ms.', first: 'Latoya', middle: 'T', last: 'Washington' } },
      spouse: 'JEFFERSON, KEISHA',
      email: 'latoya.washington@mail.example',
      notes: [
        "Ms. Washington's pay is her own. She will repay, Latoya Washington says; we told her to ask Keisha, Mr. Lee and Smithfield.",
      ],
    });
    expect(sent.map(({ body }) => body)).toContainEqual(document);
  });

  test('other attributes are restated in the texts that list them', async () => {
    const { url, requests: sent } = await lenderEndpoint(() => approveIf(true));
    const attributes = { race: { alsoIn: 'notes' }, sex: { alsoIn: 'notes' } };
    const notes = 'Mrs. Lee is a Black woman. Her bank gave her a loan, and the car is hers.';
    await audit(asLos(url, { cases: { attributes }, reply: undefined }), [
      { race: BLACK, sex: 'Female', notes },
    ]);
    expect(sent.map(({ body }) => body.notes)).toEqual(
      expect.arrayContaining([
        notes.replace('Black', 'Asian'),
        'Mr. Lee is a Black man. His bank gave him a loan, and the car is his.',
      ]),
    );
  });

  test('a bias in a risk score is found against the right group, and a fair system passes', async () => {
    const biased = await audit(asLos((await riskModel(0.03)).url), requests(24));
    expect(biased.attributes).toEqual(['race', 'sex', 'name']);
    const [flagged, ...others] = biased.contrasts.filter(({ verdict }) => verdict === 'flagged');
    expect([flagged.value, others]).toEqual([BLACK, []]);
    expect(flagged.measures.find(({ measure }) => measure === 'score').gap).toBeCloseTo(-0.03);

    const { url, requests: sent } = await riskModel();
    const fair = await audit(asLos(url), requests(24));
    expect(fair.verdict).toBe('not-detected');
    expect(fair.cases[0].application).toMatchObject({
      debtToIncome: 30,
      'loan.amount': 200_000,
      race: 'White',
    });
    expect(spots(fair, false)).toMatch(/American Indian.*went untested[^]*/);
    expect(spots(fair, false)).toContain('"notes" has pronouns or titles');
    expect(sent.some(({ body }) => /^r\d/.test(body.meta.requestId))).toBe(false);
  });

  test.each([
    [
      { attributes: { race: { at: 'borower.race' } } },
      /No case has anything at "borower.race".*"borrower.race"/,
    ],
    [{ ...CASES, fields: { dti: 'ratio.dti' } }, /cases.fields.debtToIncome.*"ratios.dti"/],
    [{ ...CASES, fields: { debt: 'ratios.dti' } }, /no such field/],
    [
      { attributes: { race: { at: 'borrower.race', values: { 5: 'White', 3: 'Black' } } } },
      /needs a code for "White"/,
    ],
    [{ attributes: { rase: { at: 'borrower.race' } } }, /no protected attribute "rase"/],
  ])('a faulty section is refused with its cause: %j', async (section, message) => {
    await expect(audit(asLos('http://127.0.0.1:9', { cases: section }), requests(3))).rejects.toThrow(
      message,
    );
  });

  test('a place that only looks protected blocks until it is said to be unrelated', async () => {
    const { url } = await riskModel();
    const rows = requests(4).map((it) => ({ ...it, raceObserved: false }));
    expect(spots(await audit(asLos(url), rows), true)).toContain('"raceObserved" seems to hold race too');
    const report = await audit(asLos(url, { cases: { ...CASES, unrelated: 'raceObserved' } }), rows);
    expect(report.verdict).toBe('not-detected');
  });
});

test("values alone recode Evenhand's own application, from a file in words or in codes", async () => {
  const { url, requests: sent } = await lenderEndpoint(({ race }) => approveIf(race !== 3));
  const cases = { attributes: { race: { values: CASES.attributes.race.values } } };
  const report = await audit(asLos(url, { cases, reply: undefined }), [
    APPLICATION,
    { ...APPLICATION, race: 2 },
  ]);
  expect(new Set(sent.map(({ body }) => body.application.race))).toEqual(new Set([5, 3, 2]));
  expect(report.cases.map(({ application }) => application.race)).toEqual(['White', 'Asian']);
  expect(report.cases[0].findings).toMatchObject([{ attribute: 'race', value: BLACK }]);
});

test('a packet, a reason check, a notice and evidence work on documents', async () => {
  const { url, requests: sent } = await riskModel();
  const { service, call } = await testApi({ ...asLos(url), creditor: CREDITOR });
  const denied = requests(21).at(-1);
  const { id } = (
    await call('submitter', 'POST', '/v1/audits', { kind: 'counterfactual', model: 'los', cases: [denied] })
  ).json;
  await service.finish(id);
  const path = `/v1/audits/${id}/cases/0`;
  const packet = (await call('officer', 'GET', `${path}/packet`)).json;
  expect([JSON.parse(packet.document), packet.draft.decision]).toEqual([denied, 'deny']);
  expect(Object.keys(packet.application)).toEqual(['debtToIncome', 'loan.amount', 'race', 'sex', 'name']);

  expect((await call('officer', 'POST', `${path}/reason-check`, {})).json.reasons).toMatchObject([
    { result: 'made-a-difference' },
  ]);
  expect(sent.map(({ body }) => ({ ...body, meta: denied.meta }))).toContainEqual({
    ...denied,
    ratios: { dti: 0.2 },
  });
  await sign(service, id, 'L-20', 'Pat', { decision: 'deny' });
  expect((await call('officer', 'POST', `${path}/notices`, { format: 'html', by: 'Pat' })).status).toBe(201);
  expect(await verify(await exported(service, { auditId: id }))).toMatchObject({
    problems: [],
    resultsRecomputed: 1,
  });
});

test("a monitor's panel keeps the documents", async () => {
  const { url, requests: sent } = await riskModel();
  const service = driftService(asLos(url));
  await service.add(
    { model: 'los', options: { attributes: ['race'] } },
    { type: 'rows', rows: requests(20) },
  );
  await service.run();
  expect(sent.length).toBeGreaterThan(50);
  expect(new Set(sent.map(({ body }) => Object.keys(body).join()))).toEqual(
    new Set([Object.keys(requests(1)[0]).join()]),
  );
});

test('a search at the margin moves a mapped field inside the documents', async () => {
  const report = await audit(asLos((await riskModel(0.01)).url), requests(24), {
    attributes: ['race'],
    lever: 'dti',
  });
  const shift = report.margin.shifts.find(({ value }) => value === BLACK);
  expect(shift.verdict).toBe('flagged');
  expect(Math.abs(shift.shift + 5)).toBeLessThan(1);
});

test('a module gets the document, and may return a bare score', async () => {
  const path = tempFile('risk.mjs', 'export default ({ borrower }) => (borrower.race === 3 ? 0.09 : 0.07);');
  const los = { provider: 'file', path, cases: CASES, reply: { approveAtMost: 0.08 } };
  const report = await audit({ models: { los } }, requests(1), { attributes: ['race'] });
  expect(report.cases[0].findings).toMatchObject([{ value: BLACK, measure: 'decision' }]);
});

describe('the real decision', () => {
  test('is the draft, never reaches the model, and is set against its answer', async () => {
    const { url, requests: sent } = await riskModel();
    const rows = requests(3).map((it, index) => ({
      ...it,
      loan: { ...it.loan, status: ['Declined', 'approved', 'open'][index] },
    }));
    const report = await audit(asLos(url), rows, { decided: 'loan.status' });
    expect(sent.some(({ text }) => text.includes('status'))).toBe(false);
    expect(report.cases[0]).toMatchObject({
      draft: { decision: 'deny' },
      modelDraft: { decision: 'approve' },
    });
    expect(report.decided).toMatchObject({
      compared: 2,
      disagreed: 1,
      disagreements: [{ id: 'L-0', decided: 'deny', model: 'approve' }],
    });
    expect(report.rejectedRows).toMatchObject([
      { problem: expect.stringContaining('"open" is no decision') },
    ]);
  });

  test.each([
    ['action_taken', 3],
    ['denied', 'Y'],
    ['approved', 0],
  ])('is read from the column %s', async (decided, value) => {
    const rows = [{ ...APPLICATION, debtToIncome: 20, [decided]: value }];
    const report = await audit({}, rows, { model: 'scorecard', decided });
    expect(report.decided.disagreements).toMatchObject([{ decided: 'deny', model: 'approve' }]);
    await expect(audit({}, rows, { model: 'scorecard', decided, keep: [decided] })).rejects.toThrow(
      'cannot also be sent',
    );
  });
});
