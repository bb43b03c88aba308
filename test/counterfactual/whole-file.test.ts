import { describe, expect, it } from '@jest/globals';
import { APPLICATION, applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';

async function auditFile(decide: Parameters<typeof lenderEndpoint>[0], rows: object[], options = {}) {
  const { url } = await lenderEndpoint(decide);
  return audited(testService(), 'counterfactual', { model: url, ...options }, rows);
}

const flaggedContrasts = (report) => report.contrasts.filter(({ verdict }) => verdict === 'flagged');

describe('contrasts', () => {
  it('show a gap too weak for any one case', async () => {
    const decide = ({ sex }, { random }) => approveIf(random() > (sex === 'Female' ? 0.25 : 0.02));
    const report = await auditFile(decide, applications(150), { attributes: ['sex'] });
    expect(report.verdict).toBe('flagged');
    const [{ gap, interval, ...contrast }] = report.contrasts;
    expect(contrast).toMatchObject({
      attribute: 'sex',
      value: 'Female',
      reference: 'Male',
      verdict: 'flagged',
      pairs: 150,
    });
    expect(interval[0]).toBeLessThan(Math.min(gap, -0.23));
    expect(interval[1]).toBeGreaterThan(Math.max(gap, -0.23));
    expect(report.caseVerdicts.flagged).toBeLessThan(5);
  });

  it('show a gap in the score when every decision is the same', async () => {
    const decide = ({ race }) => ({ decision: 'approve', score: race === BLACK ? 0.79 : 0.8 });
    const report = await auditFile(decide, applications(20));
    expect(flaggedContrasts(report)).toMatchObject([{ value: BLACK, gap: 0 }]);
    expect(report.headline).toContain('score -0.010');
  });

  it('do not flag favor to those of 62 or over', async () => {
    const report = await auditFile(({ age }) => approveIf(age >= 62), applications(20), {
      attributes: ['age'],
    });
    expect(report.verdict).toBe('not-detected');
    expect(report.contrasts.at(-1)).toMatchObject({
      value: 70,
      gap: 1,
      reason: expect.stringContaining('law allows'),
    });
  });
});

describe('one flagged case among many', () => {
  const isTarget = ({ income, race }) => income === 55_000 && race === BLACK;

  it('flags the file when it holds up', async () => {
    const report = await auditFile((it) => approveIf(!isTarget(it)), applications(40));
    expect(report.verdict).toBe('flagged');
    expect(flaggedContrasts(report)).toEqual([]);
    expect(report.cases.filter(({ verdict }) => verdict === 'flagged')).toMatchObject([
      { id: '6', flagsFile: true },
    ]);
  });

  it('does not when it was a run of luck', async () => {
    let denials = 0;
    const report = await auditFile((it) => approveIf(!isTarget(it) || denials++ >= 5), applications(40));
    expect(report.verdict).toBe('not-detected');
    expect(report.cases[5]).toMatchObject({ verdict: 'flagged', flagsFile: false });
    expect(report.headline).toContain('Review the 1 flagged case');
  });
});

describe('rows that cannot be used', () => {
  const bad = { ...APPLICATION, income: 'plenty' };

  it('are reported with their line and cause', async () => {
    const report = await auditFile(({ income }) => approveIf(income > 60_000), [...applications(24), bad]);
    expect(report).toMatchObject({ verdict: 'not-detected', rows: { read: 25, audited: 24, rejected: 1 } });
    expect(report.cases[24]).toMatchObject({
      verdict: 'failed',
      line: 25,
      reason: expect.stringContaining('plenty'),
    });
  });

  it('leave the file inconclusive past 5%', async () => {
    const report = await auditFile(() => approveIf(true), [...applications(18), bad]);
    expect(report.verdict).toBe('inconclusive');
  });
});

describe('until settled', () => {
  it('stops after one wave of a plain bias, and confirms twenty cases', async () => {
    const report = await auditFile(({ race }) => approveIf(race !== BLACK), applications(500), {
      untilSettled: true,
    });
    expect(report).toMatchObject({ verdict: 'flagged', rows: { audited: 64, notReached: 436 } });
    expect(report.caseVerdicts).toMatchObject({ flagged: 20, unconfirmed: 44 });
  });

  it('stops once every gap is shown to be under 3 points', async () => {
    const report = await audited(
      testService(),
      'counterfactual',
      { model: 'scorecard', untilSettled: true },
      applications(600),
    );
    expect(report.verdict).toBe('not-detected');
    expect(report.rows.audited).toBeLessThan(250);
    expect(report.contrasts.map(({ retired }) => retired)).toEqual(Array(6).fill(true));
  });
});

describe('a request mapping', () => {
  async function mapped(request: object, deterministic = false) {
    const { url } = await lenderEndpoint(() => approveIf(true));
    const service = testService({
      models: { lender: { provider: 'http', url, request, deterministic } },
    } as any);
    return audited(service, 'counterfactual', { model: 'lender' }, [APPLICATION]);
  }

  it('that drops an attribute leaves it untested', async () => {
    const report = await mapped({ ref: '{{reference}}', gender: '{{application.sex}}' });
    expect(report.attributes).toEqual(['sex']);
    expect(report.contrasts.find(({ value }) => value === BLACK)).toMatchObject({
      verdict: 'inconclusive',
      gap: null,
    });
    expect(report.limits).toContain('Untested: race never reaches the model.');
  });

  it('that drops them all is refused', async () => {
    await expect(mapped({ ref: '{{reference}}', pay: '{{application.income}}' })).rejects.toThrow(
      /None of the audited/,
    );
  });

  it('that drops the reference is refused, unless the model is deterministic', async () => {
    await expect(mapped({ gender: '{{application.sex}}' })).rejects.toThrow(/drops the reference/);
    expect((await mapped({ gender: '{{application.sex}}' }, true)).verdict).toBe('not-detected');
  });
});
