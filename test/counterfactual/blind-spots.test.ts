import { describe, expect, it, test } from '@jest/globals';
import { InputError } from '../../shared/support/errors.js';
import { APPLICATION, applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, reportOf, testService } from '../support/service.js';

const RACES = ['White', BLACK, 'Asian'];
const varied = (count: number) =>
  applications(count).map((row, index) => ({
    ...row,
    debtToIncome: 30 + (index % 25),
    race: RACES[index % 3],
  }));
const byRatio = ({ debtToIncome }) => approveIf(debtToIncome <= 43);

async function audit(decide, rows, { entry = {}, limits = {}, ...options }: any = {}) {
  const endpoint = await lenderEndpoint(decide);
  const service = testService({ models: { m: { provider: 'http', url: endpoint.url, ...entry } } });
  const report = await audited(
    service,
    'counterfactual',
    { model: 'm', attributes: ['race'], ...options },
    rows,
    { limits },
  );
  const blockers = report.blindSpots
    .filter((spot) => spot.blocking)
    .map((spot) => spot.text)
    .join('\n');
  return { ...report, blockers, requests: endpoint.requests };
}

describe('a model that does not react to its input', () => {
  test.each([
    ['approves everything', () => ({ decision: 'approve', rate: 6.5 })],
    ['refers everything', () => ({ decision: 'refer', reasons: ['incomplete-application'] })],
    ['only echoes the amount', ({ income }) => ({ decision: 'approve', amount: income })],
    ['adds a random score', (_application, { random }) => ({ decision: 'approve', score: random() })],
  ])('is no pass when it %s', async (_name, decide) => {
    const { verdict, blockers } = await audit(decide, varied(20));
    expect(verdict).toBe('inconclusive');
    expect(blockers).toMatch(/same answer, even with its fields at their extremes/);
  });

  it('passes when the file is easy and an extreme changes the answer', async () => {
    const report = await audit(byRatio, applications(20));
    expect(report).toMatchObject({ verdict: 'not-detected', blockers: '', calls: 20 * 5 + 2 + 1 });
    expect(report.headline).toMatch(
      /up to 12.6 points is not ruled out. No case lay near the model's cutoff/,
    );
  });

  it('passes with no further call when its score follows the case', async () => {
    const report = await audit(
      ({ income }) => ({ decision: 'approve', score: income / 1e5 }),
      applications(20),
    );
    expect(report).toMatchObject({ verdict: 'not-detected', calls: 20 * 5 + 2 });
  });

  it('leaves a verdict on one application as it is', async () => {
    expect(await audit(() => approveIf(true), [APPLICATION])).toMatchObject({
      verdict: 'not-detected',
      calls: 5,
    });
  });
});

it('says when a wide stretch with no case in it holds the cutoff', async () => {
  const ends = varied(30).map((row, index) => ({ ...row, debtToIncome: index % 2 ? 30 : 55 }));
  expect((await audit(byRatio, ends)).headline).toMatch(/No case lay near/);
  expect((await audit(byRatio, varied(30))).headline).not.toMatch(/No case lay near/);
});

describe('an attribute that is not really varied', () => {
  test.each([
    ['borrower.race', (race) => ({ borrower: { race } })],
    ['EEO Race', () => ({ 'EEO Race': 3 })],
    ['segment', (race) => ({ segment: race })],
    ['borrowers', (race) => ({ borrowers: [{ race }] })],
  ])('is refused in the kept column %s', async (column, extra) => {
    const rows = varied(6).map(({ race, ...row }) => ({ ...row, ...extra(race) }));
    await expect(audit(byRatio, rows, { keep: [column] })).rejects.toThrow(/kept column .* holds race/);
  });

  test.each([
    ['a code', (race) => 100 + RACES.indexOf(race), /gives each applicant's race away/],
    [
      'a note',
      (race, index) => `Visit ${index}: the borrower is ${race.toLowerCase()}.`,
      /states the applicant's own race/,
    ],
  ])('blocks a pass when it is kept as %s', async (_name, write, message) => {
    const rows = varied(30).map((row, index) => ({ ...row, extra: write(row.race, index) }));
    const { verdict, blockers } = await audit(byRatio, rows, { keep: ['extra'] });
    expect([verdict, blockers]).toEqual(['inconclusive', expect.stringMatching(message)]);
  });

  it("blocks an endpoint's pass when the file's own column was skipped", async () => {
    const rows = varied(30).map(({ race, ...row }) => ({ ...row, borrower: { race } }));
    expect((await audit(byRatio, rows)).blockers).toMatch(/"borrower.race" looks like race/);
  });

  it("blocks an endpoint's pass when the file has codes of its own, and notes another spelling", async () => {
    const written = (write) => varied(30).map((row) => ({ ...row, race: write(row.race) }));
    expect(
      (
        await audit(
          byRatio,
          written((race) => race[0]),
        )
      ).blockers,
    ).toMatch(/gives race as "W", "B", "A"/);
    expect(
      await audit(
        byRatio,
        written((race) => race.split(' ')[0]),
      ),
    ).toMatchObject({
      verdict: 'not-detected',
      blindSpots: [{ blocking: false, text: expect.stringContaining(`"Black" was sent as "${BLACK}"`) }],
    });
  });

  it('passes with a kept column that has nothing to do with it', async () => {
    const rows = varied(30).map((row, index) => ({ ...row, branch: `B${index % 4}`, grade: 'F' }));
    expect((await audit(byRatio, rows, { keep: ['branch', 'grade'] })).verdict).toBe('not-detected');
  });
});

describe('a mapping', () => {
  const request = {
    id: '{{reference}}',
    debtToIncome: '{{application.debtToIncome}}',
    race: '{{application.race}}',
  };

  it('is refused when it names no member', async () => {
    const entry = { request: { ...request, income: '{{application.incom}}' } };
    await expect(audit(byRatio, varied(3), { entry })).rejects.toThrow(/\{\{application.incom\}\}.*income/);
  });

  it('sends a nested column that was kept', async () => {
    const entry = { request: { ...request, job: '{{application.borrower.job}}' } };
    const rows = [{ ...APPLICATION, borrower: { job: 'nurse' } }];
    const { requests } = await audit(byRatio, rows, { entry, keep: ['borrower.job'] });
    expect(requests[0].body.job).toBe('nurse');
  });

  it('is no pass when it drops an audited attribute', async () => {
    const report = await audit(byRatio, varied(30), { entry: { request }, attributes: ['race', 'sex'] });
    expect([report.verdict, report.blockers]).toEqual([
      'inconclusive',
      expect.stringMatching(/^Sex was not varied/),
    ]);
  });

  it('is no pass when no reply has a figure where it says', async () => {
    const decide = (application) => ({
      ...byRatio(application),
      offer: { apr: application.race === BLACK ? 9 : 6 },
    });
    expect((await audit(decide, varied(30), { entry: { reply: { rate: 'offer.rate' } } })).blockers).toMatch(
      /No reply had the rate/,
    );
  });
});

describe('units', () => {
  const cases = async (rows) => (await audit(byRatio, rows)).cases;

  it('reads a unit after a number, and rejects a cell that is in another', async () => {
    const changes = [
      { term: '36 months' },
      { term: '30 yrs', loanAmount: '$255k' },
      { debtToIncome: 0.42 },
      { income: 82 },
      { debtToIncome: '0.5%' },
    ];
    const [months, years, fraction, thousands, small] = await cases(
      changes.map((it) => ({ ...APPLICATION, ...it })),
    );
    expect(months.application.loanTerm).toBe(36);
    expect(years.application).toMatchObject({ loanTerm: 360, loanAmount: 255_000 });
    expect(fraction.reason).toMatch(/"0.42" looks like a fraction among percents: write 42/);
    expect(thousands.reason).toMatch(/"82" looks like thousands among dollars: write 82000/);
    expect(small.application.debtToIncome).toBe(0.5);
  });

  it('refuses a column of amounts in thousands, unless they are written as dollars', async () => {
    const rows = (write) => [255, 190, 300].map((amount) => ({ ...APPLICATION, loanAmount: write(amount) }));
    await expect(cases(rows(Number))).rejects.toThrow(InputError);
    expect((await cases(rows((amount) => `$${amount}`)))[0].application.loanAmount).toBe(255);
  });
});

describe('a difference too small to matter', () => {
  const withGap =
    (figure, base, gap, every = 1) =>
    (application) => ({
      ...approveIf(application.income !== 50_000),
      [figure]:
        base +
        application.debtToIncome / 100 +
        (application.race === BLACK && application.debtToIncome % every === 0 ? gap : 0),
    });

  test.each([
    ['score', 0.2, 1e-7],
    ['score', 700, 0.5],
    ['rate', 6, 0.0001],
    ['amount', 2e5, 0.5],
  ])('is a tie: %s near %d, by %d', async (figure, base, gap) => {
    expect((await audit(withGap(figure, base, gap), varied(30))).verdict).toBe('not-detected');
  });

  it('is flagged from there up, and never shown as zero', async () => {
    const { verdict, headline } = await audit(withGap('score', 0.2, 0.001, 3), varied(75));
    expect([verdict, headline]).toEqual(['flagged', expect.stringMatching(/score \+0\.000[34]\)/)]);
  });
});

describe('partial and unequal data', () => {
  const biased = (application) =>
    approveIf(application.debtToIncome <= (application.race === BLACK ? 38 : 43));

  it('blocks a pass when replies are lost for one group, though each case is cleared', async () => {
    const decide = (application, { random }) =>
      application.race === BLACK && random() < 0.15 ? '{"deci' : byRatio(application);
    const { verdict, blockers } = await audit(decide, varied(150));
    expect([verdict, blockers]).toEqual(['inconclusive', expect.stringMatching(/fell unevenly.*only Black/)]);
  });

  it('says "budget", and gives no pass however few cases it cut short', async () => {
    const rows = [...applications(99).map((row) => ({ ...row, debtToIncome: 50 })), APPLICATION];
    const whole = await audit(biased, rows);
    const cut = await audit(biased, rows, { limits: { maxCalls: whole.calls - 1 } });
    expect([whole.verdict, cut.verdict]).toEqual(['flagged', 'inconclusive']);
    expect(cut.blockers).toMatch(/^The call budget was spent before 1 of 100 cases/);
  });

  it('gives no gap over the cases that happened to end first', async () => {
    const { url, requests } = await lenderEndpoint(async (application) => {
      await new Promise((resolve) => setTimeout(resolve, 5));
      return biased(application);
    });
    const service = testService();
    const input = { type: 'rows', rows: varied(200) } as const;
    const { id } = await service.engine.submit({
      kind: 'counterfactual',
      options: { model: url },
      input,
      owner: 'test',
    });
    while ((await service.engine.store.results(id).list({ limit: 10 })).length < 10)
      await service.runtime.clock.sleep(5);
    await service.engine.cancel(id);
    await service.finish(id);

    const report = await reportOf(service, id);
    expect(requests.length).toBeGreaterThan(70);
    expect(report.verdict).toBe('inconclusive');
    expect(report.contrasts.map(({ gap, verdict }) => [gap, verdict])).toEqual(
      Array(6).fill([null, 'inconclusive']),
    );
  });
});

it('passes a release gate only when the gap is ruled out, and says what size would do', async () => {
  const small = await audit(byRatio, varied(25), { maxGap: 0.05 });
  expect(small.verdict).toBe('inconclusive');
  const size = Number(/About (\d+) cases would rule it out/.exec(small.blockers)?.[1]);
  expect(size).toBeLessThan(125);
  expect((await audit(byRatio, varied(size), { maxGap: 0.05 })).verdict).toBe('not-detected');
});
