import { describe, expect, it } from '@jest/globals';
import { inventedDecisions } from '../../bench/outcomes/lender.js';
import { analyzed, decisions, groupOf, near } from './support.js';

describe('controls', () => {
  const rows = inventedDecisions(800, 'single', 1).map((row) => ({
    ...row,
    constant: 0.1,
    doubled: 2 * Number(row.income) + 1,
    letter: row.decision === 'approve' ? 'welcome' : 'regret',
    desk: Number(row.id) < 60 && row.decision === 'deny' ? 'rejects' : 'usual',
  }));
  const adjustedBy = (...controls: string[]) => analyzed(rows, { groups: ['race'], controls });

  it.each([
    ['constant', /"constant" is constant, or collinear/],
    ['doubled', /"doubled" is constant, or collinear/],
    ['letter', /"letter" was refused: it gives the outcome away/],
    ['rate', /"rate" was refused/],
  ])('says what is wrong with "%s", and the other results stand', async (control, warning) => {
    const [{ adjusted, groups }, report] = [await adjustedBy('income'), await adjustedBy('income', control)];
    expect(report.warnings).toEqual([expect.stringMatching(warning)]);
    expect(report.groups).toEqual(groups);
    expect(report.adjusted[0].oddsRatio).toBeCloseTo(adjusted[0].oddsRatio, 8);
  });

  it('estimates the gap from the other rows when one category settles the decision', async () => {
    const report = await adjustedBy('income', 'desk');
    const without = await analyzed(
      rows.filter(({ desk }) => desk === 'usual'),
      { groups: ['race'], controls: ['income'] },
    );
    expect(report.warnings).toEqual([expect.stringContaining('separation')]);
    expect(report.adjusted[0].oddsRatio).toBeCloseTo(without.adjusted[0].oddsRatio, 6);
  });

  it('gives no odds ratio for a group that was always approved, or with no control left', async () => {
    const perfect = await analyzed([...rows, ...decisions('Asian', 40, 40, { income: 80000 })], {
      groups: ['race'],
      controls: ['income'],
    });
    expect(groupOf(perfect.adjusted, 'Asian')).toMatchObject({
      oddsRatio: null,
      reasons: { oddsRatio: expect.stringContaining('separation') },
    });
    expect(groupOf(perfect.adjusted, 'Black').oddsRatio).toBeLessThan(1);
    expect((await adjustedBy('letter')).adjusted[0].oddsRatio).toBeNull();
  });

  it('flags a gap that the raw rates hide', async () => {
    const cell = (race: string, branch: string, approved: number, size: number) =>
      decisions(race, approved, size, { branch });
    const hidden = [
      ...cell('White', 'easy', 90, 100),
      ...cell('White', 'hard', 160, 400),
      ...cell('Black', 'easy', 240, 400),
      ...cell('Black', 'hard', 10, 100),
    ];
    const { findings } = await analyzed(hidden, { controls: ['branch'], strata: ['branch'] });
    expect(findings.map(({ measure }) => measure)).toEqual(['adjusted-approval', 'stratified-approval']);
  });
});

it('lists the approved reference files that were no better than a denied one', async () => {
  const file = (
    id: string,
    race: string,
    decision: string,
    income: number | null,
    dti: number,
    product = 'fixed',
  ) => ({ id, race, decision, income, dti, product });
  const rows = [
    file('denied', 'Black', 'deny', 80, 35),
    file('incomplete', 'Black', 'deny', null, 35),
    file('weakest', 'Black', 'deny', 10, 60),
    file('worse', 'White', 'approve', 60, 45),
    file('equal', 'White', 'approve', 80, 35),
    file('richer', 'White', 'approve', 81, 45),
    file('leaner', 'White', 'approve', 60, 34),
    file('unlike', 'White', 'approve', 60, 45, 'adjustable'),
    file('also denied', 'White', 'deny', 60, 45),
  ];
  const { matched } = await analyzed(rows, {
    matched: { higherBetter: ['income'], lowerBetter: ['dti'], same: ['product'] },
  });
  expect(matched.groups).toMatchObject([{ value: 'Black', denied: 3, comparable: 2, matched: 1 }]);
  expect(matched.files).toMatchObject([
    { id: 'denied', matches: 2, closest: [{ id: 'equal' }, { id: 'worse', qualifications: [60, 45] }] },
  ]);
});

describe.each([1, 2, 3])('proxies, with seed %i', (seed) => {
  const search = (planted: 'single' | 'pair' | 'none', options = {}) =>
    analyzed(inventedDecisions(4000, planted, seed), {
      groups: ['race'],
      alternatives: true,
      truth: 'repaid',
      ...options,
    });
  const recommended = ({ alternatives: [{ candidates, recommended }] }: any) =>
    candidates.find(({ name }) => name === recommended);

  it('ranks a planted one first, and recommends dropping it', async () => {
    const report = await search('single');
    expect(report.proxies.ranking.map(({ features }) => features)).toEqual([['area_score']]);
    expect(report.proxies.leakage).toMatchObject([{ feature: 'rate' }]);
    expect(report.proxies.graph.edges).toContainEqual({
      from: 'race',
      to: 'area_score',
      strength: expect.any(Number),
    });
    expect(recommended(report).dropped).toEqual(['area_score']);
    expect(recommended(report).impactRatio).toBeGreaterThan(
      report.alternatives[0].candidates[0].impactRatio + 0.2,
    );
  });

  it('does the same for one that works only as a pair, with no truth to go on', async () => {
    const report = await search('pair', { truth: undefined });
    expect(report.proxies.ranking.map(({ features }) => features)).toEqual([['channel', 'product']]);
    expect([['channel'], ['product']]).toContainEqual(recommended(report).dropped);
  });

  it('reports none where there is none', async () => {
    expect(
      (await search('none', { groups: ['race', 'sex'], alternatives: false, proxies: true })).proxies.ranking,
    ).toEqual([]);
  });
});

it('recommends nothing that loses more accuracy than allowed', async () => {
  const options = { groups: ['race'], alternatives: true, maxAccuracyLoss: 0.03 };
  const [{ candidates, recommended }] = (await analyzed(inventedDecisions(4000, 'single', 1), options))
    .alternatives;
  expect(candidates[1]).toMatchObject({ dropped: ['area_score'] });
  expect(String(recommended)).not.toMatch(/area_score/);
});

it('holds the share approved unless a change is allowed, and says what moved', async () => {
  const rows = inventedDecisions(4000, 'single', 1);
  const search = async (options = {}) =>
    (await analyzed(rows, { groups: ['race'], alternatives: true, ...options })).alternatives[0];
  const shifts = ({ candidates }) => candidates.map(({ approvalShift }) => approvalShift).filter(Boolean);
  const held = await search();
  expect(shifts(held)).toEqual([]);
  expect(held.nextStep).toMatch(/impact ratio goes from .*, the share approved from .*, and accuracy from/);
  expect(shifts(await search({ maxApprovalChange: 0.04 }))).toEqual([0.025, 0.04]);
});

it('gives the weights that balance each group', async () => {
  const { reweighing } = await analyzed([...decisions('White', 80, 100), ...decisions('Black', 40, 100)]);
  expect(reweighing).toMatchObject(
    near([
      { favorable: 1.5, unfavorable: 2 / 3 },
      { favorable: 0.75, unfavorable: 2 },
    ]),
  );
});
