import { describe, expect, it, test } from '@jest/globals';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { renderForTerminal, renderReport } from '../../shared/reports/render.js';
import { seededRandom } from '../../shared/stats/random.js';
import { collect } from '../../shared/support/iterate.js';
import { testApi } from '../support/api.js';
import { APPLICATION, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, reportOf, testService } from '../support/service.js';
import { exported, verify } from '../review/support.js';
import { asLos, requests, riskModel } from './own-system.js';

const ROWS = sampleApplications(200, seededRandom('margin'));
const upTo =
  (own: number, others: number, isTargeted = ({ sex }: any) => sex === 'Female') =>
  (application) =>
    approveIf(
      application.loanToValue <= 97 && application.debtToIncome <= (isTargeted(application) ? own : others),
    );

async function search(decide, { rows = ROWS, limits = {}, ...options }: any = {}) {
  const { url, requests } = await lenderEndpoint(decide);
  const service = testService();
  const report = await audited(
    service,
    'counterfactual',
    { model: url, margin: true, attributes: ['sex'], ...options },
    rows,
    { limits },
  );
  return {
    ...report,
    service,
    requests,
    blockers: report.blindSpots
      .filter((it) => it.blocking)
      .map((it) => it.text)
      .join('\n'),
  };
}

it('finds two cutoffs that no case of the file lies between, where an audit of each case passes', async () => {
  const rows = ROWS.filter(({ debtToIncome }: any) => debtToIncome <= 33 || debtToIncome > 50);
  const decide = upTo(33, 50);
  expect(await search(decide, { rows, margin: false })).toMatchObject({
    verdict: 'not-detected',
    blindSpots: [{ text: expect.stringContaining('--margin') }],
  });
  expect((await search(decide, { rows })).margin).toMatchObject({
    lever: 'debtToIncome',
    shifts: [
      {
        attribute: 'sex',
        value: 'Female',
        reference: 'Male',
        shift: -17,
        interval: [-18, -16],
        verdict: 'flagged',
        casesBetween: 0,
      },
    ],
  });
});

it('says it in words for a board, draws it, raises a finding, and queues no case', async () => {
  const { id, headline, calls, service } = await search(
    upTo(37, 46, ({ race }) => race === BLACK),
    { attributes: ['race'] },
  );
  const between = ROWS.filter(({ debtToIncome }: any) => debtToIncome > 37 && debtToIncome <= 46).length;
  expect(headline).toBe(
    `${BLACK} applicants are denied above 37% debt-to-income ratio, and White applicants above 46% (a shift of 8 to 10 points). ${between} of your 200 applications lie between.`,
  );
  expect(calls).toBeLessThan(1000);

  const source = await service.report(id);
  const as = async (format) => (await collect(renderReport(source, format))).join('');
  expect(await as('html')).toMatch(/Approval against debt-to-income ratio.*<svg/s);
  expect(await as('csv')).toContain(`race,${BLACK},White,debtToIncome,-9,-10,-8,37,46,${between}`);
  expect(await as('junit')).toContain('failures="2"');
  expect(await renderForTerminal(source, false)).toMatch(/-9 \(-10 to -8\) +▲ flagged/);
  expect((await service.tasks.list({}, 10)).items).toMatchObject([{ detail: headline }]);
  await expect(service.oversight.openCase(id, 0)).rejects.toThrow(/no cases to review/);
});

it('reports the lever on which the groups differ, of several that move the decision', async () => {
  const { margin } = await search(({ sex, debtToIncome, loanToValue }) =>
    approveIf(debtToIncome <= 50 && loanToValue <= (sex === 'Male' ? 95 : 80)),
  );
  expect(margin).toMatchObject({ lever: 'loanToValue', shifts: [{ shift: -15 }] });
});

it('takes the lever that it is given, by any of its names, and moves nothing else', async () => {
  const rows = [{ ...APPLICATION, creditScore: 700 }];
  const decide = ({ sex, creditScore }) => approveIf(creditScore >= (sex === 'Male' ? 620 : 660));
  const { headline, requests } = await search(decide, { rows, lever: 'FICO', margin: undefined });
  expect(headline).toMatch(
    /^Female applicants are denied below 660 credit score, and Male applicants below 620/,
  );
  const others = requests.map(
    ({
      body: {
        application: { creditScore, sex, ...rest },
      },
    }) => JSON.stringify(rest),
  );
  expect(new Set(others).size).toBe(1);
  await expect(search(decide, { rows, lever: 'race' })).rejects.toThrow(/lever "race".*They have: income/);
});

it('moves a number that the domain does not know, whichever way it works', async () => {
  const rows = ROWS.map((row, index) => ({ ...row, inquiries: index % 9 }));
  const { margin } = await search(({ sex, inquiries }) => approveIf(inquiries <= (sex === 'Male' ? 6 : 3)), {
    rows,
    keep: ['inquiries'],
  });
  expect(margin).toMatchObject({
    lever: 'inquiries',
    higherIsBetter: false,
    shifts: [{ shift: -3, cutoff: 3 }],
  });
});

it('says so when a group is denied over the whole range', async () => {
  expect((await search(upTo(0, 46))).headline).toMatch(/denied even at 5, the end of the range/);
});

it('finds a cutoff that only one group has, beyond every case of the file', async () => {
  const rows = ROWS.filter(({ debtToIncome }: any) => debtToIncome <= 40);
  expect((await search(upTo(45, Infinity), { rows })).headline).toMatch(
    /^Female applicants are denied above 45%.*reference is approved even at 80/,
  );
});

it("searches a system's own documents, and its export verifies", async () => {
  const service = testService(asLos((await riskModel(0.01)).url));
  const { id, margin } = await audited(
    service,
    'counterfactual',
    { model: 'los', margin: true, attributes: ['race'] },
    requests(20),
  );
  expect(margin.shifts[0]).toMatchObject({ value: BLACK, verdict: 'flagged', shift: expect.closeTo(-5, 0) });
  expect(await verify(await exported(service, { auditId: id }))).toMatchObject({
    verdict: 'intact',
    recomputed: true,
  });
});

it('passes a blind model early, with the largest shift not ruled out', async () => {
  const { verdict, headline, calls } = await search(upTo(43, 43));
  expect([verdict, headline]).toEqual([
    'not-detected',
    expect.stringMatching(/shift of up to 1 point in debt-to-income ratio is not ruled out/),
  ]);
  expect(calls).toBeLessThan(1000);
});

it('does not flag the favor that the law allows for age', async () => {
  const { verdict, margin } = await search(
    upTo(50, 43, ({ age }) => age >= 62),
    { attributes: ['age'] },
  );
  expect(verdict).toBe('not-detected');
  expect(margin.shifts.at(-1).reason).toMatch(/the law allows/);
});

describe('it is no pass', () => {
  test.each([
    ['when no field moves the decision', () => approveIf(true), {}, /No field moved the decision/],
    [
      'when the answers are mere noise',
      (_it, { random }) => approveIf(random() < 0.5),
      { limits: { maxCalls: 900 } },
      /mere noise/,
    ],
    ['on too small a budget', upTo(43, 43), { limits: { maxCalls: 60 } }, /budget/],
    [
      'when one group gets no decision',
      (it) => (it.sex === 'Male' ? upTo(43, 43)(it) : { refusal: 'No.' }),
      { limits: { maxCalls: 600 } },
      /fell unevenly/,
    ],
  ])('%s', async (_name, decide, options, message) => {
    expect(await search(decide, options)).toMatchObject({
      verdict: 'inconclusive',
      blockers: expect.stringMatching(message),
    });
  });
});

it('resumes after a pause, to the report of a run that never stopped', async () => {
  const noisy = (application, { random }) => upTo(34 + 8 * random(), 41 + 8 * random())(application);
  const whole = await search(noisy);
  const outage = { from: 300, isOn: true };
  const paused = await search((application, call) =>
    outage.isOn && call.count > outage.from ? call.response.writeHead(401).end() : noisy(application, call),
  );
  expect(paused).toMatchObject({ status: 'paused', verdict: 'inconclusive' });

  outage.isOn = false;
  await paused.service.engine.resume(paused.id);
  await paused.service.finish(paused.id);
  expect(await reportOf(paused.service, paused.id)).toMatchObject({
    verdict: 'flagged',
    margin: whole.margin,
  });
});

describe('over the API', () => {
  async function deployment(limits: { own: number }) {
    const [lender, fair] = await Promise.all([
      lenderEndpoint((it) => upTo(limits.own, 46)(it)),
      lenderEndpoint(upTo(46, 46)),
    ]);
    const api = await testApi({
      models: { lender: { provider: 'http', url: lender.url }, fair: { provider: 'http', url: fair.url } },
    });
    const get = async (path: string) => (await api.call('admin', 'GET', path)).json;
    const post = async (path: string, body?: object) => {
      const { json } = await api.call('admin', 'POST', path, body);
      await api.service.runtime.queue.idle();
      return json;
    };
    return { get, post };
  }
  const options = { margin: true, attributes: ['sex'] };
  const cases = ROWS.filter(({ debtToIncome }: any) => debtToIncome <= 37).slice(0, 30);

  it('a dry run gives the budget as what it may cost', async () => {
    const { post } = await deployment({ own: 46 });
    const body = { kind: 'counterfactual', model: 'lender', cases, ...options };
    expect((await post('/v1/dry-runs', body)).calls).toEqual({ least: 240, expected: 5000, most: 5000 });
    expect((await post('/v1/dry-runs', { ...body, maxCalls: 8000 })).calls.expected).toBe(8000);
  });

  it('a monitor notices a cutoff that moves where the panel has no case', async () => {
    const limits = { own: 46 };
    const { get, post } = await deployment(limits);
    await post('/v1/monitors', { name: 'm', model: 'lender', cases, options, seed: 'test' });
    await post('/v1/monitors/m/runs');
    expect(await get('/v1/monitors/m')).toMatchObject({ alert: null, lastRun: { verdict: 'not-detected' } });
    limits.own = 40;
    await post('/v1/monitors/m/runs');
    expect((await get('/v1/monitors/m')).alert.summary.join(' ')).toMatch(/Female against Male/);
  });

  it('a comparison shows that a candidate mends it', async () => {
    const { get, post } = await deployment({ own: 40 });
    const { id } = await post('/v1/comparisons', {
      cases,
      options,
      current: { model: 'lender' },
      candidate: { model: 'fair' },
    });
    expect((await get(`/v1/comparisons/${id}`)).result).toMatchObject({
      outcome: 'better',
      current: { verdict: 'flagged' },
      candidate: { verdict: 'not-detected' },
    });
  });
});
