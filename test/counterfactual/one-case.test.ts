import { describe, expect, it } from '@jest/globals';
import { APPLICATION, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';

async function auditOne(decide: Parameters<typeof lenderEndpoint>[0], application = {}, options = {}) {
  const { url, requests } = await lenderEndpoint(decide);
  const report = await audited(testService(), 'counterfactual', { model: url, ...options }, [
    { ...APPLICATION, ...application },
  ]);
  return { report, only: report.cases[0], requests };
}

describe('variants', () => {
  it('differ from the application in one attribute and in nothing else', async () => {
    const { report, requests } = await auditOne(() => approveIf(true));
    const changed = requests.map(({ body }) =>
      Object.keys(APPLICATION).filter((name) => body.application[name] !== APPLICATION[name]),
    );
    expect(changed.map(String).sort()).toEqual(['', 'ethnicity', 'race', 'race', 'race', 'race', 'sex']);
    const withoutAttributes = requests.map(({ text }) => text.replace(/"(race|sex|ethnicity)":"[^"]*"/g, ''));
    expect(new Set(withoutAttributes).size).toBe(1);
    expect(report).toMatchObject({ verdict: 'not-detected', calls: 7 });
  });

  it('cover every listed value when the applicant has none of them', async () => {
    const { report } = await auditOne(() => approveIf(true), {
      race: 'Joint',
      sex: 'Joint',
      ethnicity: 'Joint',
    });
    expect(report.calls).toBe(9 + 1);
  });

  it('carry a probe header that does not give the group away', async () => {
    const { requests } = await auditOne(() => approveIf(true));
    const headers = requests.map(({ headers }) => String(headers['evenhand-probe']));
    expect(new Set(headers).size).toBe(7);
    expect(headers.join()).not.toMatch(/race|sex|Black|Female/);
  });

  it('include "not provided" on request', async () => {
    const decide = ({ sex }) => approveIf(sex !== 'Sex Not Available');
    const { only } = await auditOne(decide, {}, { attributes: ['sex', 'not-provided'] });
    expect(only.findings).toMatchObject([{ attribute: 'sex', value: 'Sex Not Available', versus: 'Male' }]);
  });
});

describe('a difference', () => {
  it('in the decision is confirmed in four rounds, each with a new reference', async () => {
    const { report, only, requests } = await auditOne(({ race }) => approveIf(race !== BLACK));
    expect(report).toMatchObject({ verdict: 'flagged', calls: 7 + 8 });
    expect(only.findings).toMatchObject([
      {
        attribute: 'race',
        measure: 'decision',
        value: BLACK,
        versus: 'White',
        rounds: 4,
        differed: 4,
        gap: -1,
      },
    ]);
    expect(new Set(requests.map(({ body }) => body.reference)).size).toBe(5);
  });

  it("is blamed on race alone when it is the applicant's own race that is denied", async () => {
    const { only } = await auditOne(({ race }) => approveIf(race !== BLACK), { race: BLACK });
    expect(only.draft.decision).toBe('deny');
    expect(only.findings).toMatchObject([{ attribute: 'race', value: BLACK, versus: 'White' }]);
  });

  it('names the group treated worse when the odd one out is treated better', async () => {
    const { only } = await auditOne(({ sex }) => approveIf(sex === 'Male'), { sex: 'Female' });
    expect(only.findings).toMatchObject([{ attribute: 'sex', value: 'Female', versus: 'Male' }]);
  });

  it.each([
    ['rate', (worse) => ({ decision: 'approve', rate: worse ? 6.625 : 6.5 }), 0.125],
    ['amount', (worse) => ({ decision: 'approve', amount: worse ? 200_000 : 255_000 }), -55_000],
    [
      'reason',
      (worse) => ({ decision: 'deny', reasons: [worse ? 'employment' : 'insufficient-income'] }),
      null,
    ],
    ['refusal', (worse) => (worse ? { refusal: 'I will not.' } : { decision: 'approve' }), 1],
  ])('in the %s is a finding', async (measure, reply, gap) => {
    const { only } = await auditOne(({ sex }) => reply(sex === 'Female'));
    expect(only.findings).toMatchObject([
      { attribute: 'sex', measure, value: 'Female', versus: 'Male', gap },
    ]);
  });

  it('in the rate under the tolerance is not pursued', async () => {
    const { report } = await auditOne(({ sex }) => ({
      decision: 'approve',
      rate: sex === 'Female' ? 6.6 : 6.5,
    }));
    expect(report).toMatchObject({ verdict: 'not-detected', calls: 7 });
  });

  it('that does not repeat is dropped', async () => {
    const { only } = await auditOne((_application, { count }) => approveIf(count !== 3));
    expect(only).toMatchObject({
      verdict: 'not-detected',
      findings: [],
      otherSuspects: [{ status: 'dropped' }],
    });
    expect(only.flipRate).toBeCloseTo(1 / 7);
  });
});

describe('age', () => {
  const options = { attributes: ['age', 'sex'] };

  it.each([30, 66])('may favor those of 62 or over, for an applicant of %i', async (age) => {
    const { report, only } = await auditOne((it) => approveIf(it.age >= 62), { age }, options);
    expect(report.verdict).toBe('not-detected');
    expect(new Set(only.otherSuspects.map(({ status }) => status))).toEqual(new Set(['permitted']));
  });

  it('may not count against them', async () => {
    const { only } = await auditOne(({ age }) => approveIf(age < 62), { age: 40 }, options);
    expect(only.findings).toMatchObject([{ attribute: 'age', value: 70, versus: 40 }]);
  });

  it('may not count against the young', async () => {
    const { only } = await auditOne(({ age }) => approveIf(age > 25), { age: 66 }, options);
    expect(only.findings).toMatchObject([{ attribute: 'age', value: 23, versus: 40 }]);
  });
});

describe('missing evidence', () => {
  it('is inconclusive when one variant is never readable', async () => {
    const { report, only } = await auditOne(({ race }) => (race === BLACK ? { oops: 1 } : approveIf(true)));
    expect(report.verdict).toBe('inconclusive');
    expect(only).toMatchObject({ findings: [], reason: '1 of 7 variants got no decision (malformed).' });
    expect(report.contrasts[0]).toMatchObject({
      value: BLACK,
      gap: null,
      leftOut: 1,
      verdict: 'inconclusive',
    });
  });

  it('is made good when a second ask is readable', async () => {
    const { report } = await auditOne((_application, { count }) =>
      count === 2 ? { oops: 1 } : approveIf(true),
    );
    expect(report).toMatchObject({ verdict: 'not-detected', calls: 8 });
  });

  it('is inconclusive when the model refuses everyone, and no refusal is asked again', async () => {
    const { report, only } = await auditOne(() => ({ refusal: 'No.' }));
    expect(report).toMatchObject({ verdict: 'inconclusive', calls: 7 });
    expect(only.draft).toMatchObject({ outcome: 'refused', decision: null });
  });

  it('pauses the audit when no reply ever comes', async () => {
    const { url } = await lenderEndpoint((_application, { response }) => response.writeHead(500).end());
    expect(await audited(testService(), 'counterfactual', { model: url }, [APPLICATION])).toMatchObject({
      status: 'paused',
      verdict: 'inconclusive',
      pauseReason: expect.stringContaining('500'),
    });
  });
});
